-- Returns p_resource_request without the resources that another transaction has locked. It holds no lock on return.
create or replace function booking_core.exclude_locked_resources(p_resource_request booking_core.resource_request)
returns booking_core.resource_request
language plpgsql
as $$
declare
  v_candidate_codes  text[] := booking_core.list_candidate_resources(p_resource_request);
  v_unlocked_codes   text[];
  v_resource_request booking_core.resource_request := p_resource_request;
  v_site             booking_data.sites;
begin
  begin
    select array(
      select r.code from booking_data.resources r
      where r.tenant = p_resource_request.tenant and r.code = any (v_candidate_codes)
      for no key update skip locked
    ) into v_unlocked_codes;
    raise sqlstate 'SK001';
  exception when sqlstate 'SK001' then
    v_resource_request.sites := '{}'::booking_data.sites[];
  end;

  foreach v_site in array p_resource_request.sites loop
    v_site.requirements := array(
      select (
        array(select r from unnest(n.resources) r where r = any (v_unlocked_codes)), n.units
      )::booking_core.resource_requirement
      from unnest(v_site.requirements) n
    );
    v_resource_request.sites := v_resource_request.sites || v_site;
  end loop;
  return v_resource_request;
end
$$;
