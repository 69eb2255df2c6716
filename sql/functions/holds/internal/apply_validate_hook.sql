-- Returns p_resource_request with only the sites where the validate hook allows p_request. If none of those has the
-- start on sale, raises rule_violation, or not_on_sale if no rejected site has it on sale either.
create or replace function booking_core.apply_validate_hook(
  p_caller booking_core.caller, p_request booking_core.hold_request, p_service booking_data.services,
  p_resource_request booking_core.resource_request
)
returns booking_core.resource_request
language plpgsql
as $$
declare
  v_resource_request booking_core.resource_request := p_resource_request;
  v_details          jsonb;
  v_site             booking_data.sites;
begin
  select jsonb_object_agg(v.location, v.detail) into v_details
  from booking_core.list_rule_violations(
    p_caller, p_request, p_service, p_resource_request, array[p_request.starts_at]
  ) v;
  if v_details is null then
    return p_resource_request;
  end if;

  v_resource_request.sites := array(select s from unnest(p_resource_request.sites) s where not v_details ? s.location);
  v_site := (booking_core.find_available_resources(v_resource_request, p_request.starts_at)).site;
  if v_site.location is null then
    v_site := (booking_core.find_available_resources(p_resource_request, p_request.starts_at)).site;
    if v_site.location is null then
      perform booking_core.raise_unavailable_error(p_caller, p_resource_request, v_site, p_request.starts_at);
    end if;
    perform booking_core.raise_error('rule_violation', v_details ->> v_site.location);
  end if;

  return v_resource_request;
end
$$;
