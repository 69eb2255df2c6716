-- Returns the sites that offer p_service with all of p_resources, among the locations that p_caller can access. Raises
-- an error if there are none.
create or replace function booking_core.find_sites(
  p_caller booking_core.caller, p_service text, p_resources text[], p_location text
)
returns booking_data.sites[]
language plpgsql stable
as $$
declare
  v_site   booking_data.sites;
  v_sites  booking_data.sites[] := '{}'::booking_data.sites[];
  v_reason text := 'location';
begin
  for v_site in
    select * from booking_data.sites s
    where s.tenant = p_caller.tenant and s.service = p_service and (p_location is null or s.location = p_location)
    order by s.location
  loop
    if not v_site.resources @> p_resources then
      v_reason := greatest(v_reason, 'resource');
    elsif not booking_core.can_access_location(p_caller, v_site.location) then
      v_reason := 'works_elsewhere';
    else
      v_sites := v_sites
        || case when p_resources = '{}' then v_site else booking_core.restrict_site_resources(v_site, p_resources) end;
    end if;
  end loop;

  if cardinality(v_sites) > 0 then
    return v_sites;
  elsif v_reason = 'works_elsewhere' then
    perform booking_core.raise_error('forbidden', 'This key is limited to other locations.');
  end if;

  perform booking_core.raise_field_error(
    v_reason, 'does not offer this service' || case when v_reason = 'resource' then ' there' else '' end
  );
  return null;
end
$$;
