-- Raises rule_violation if the tenant's validate hook rejects p_hold, which has its new time, location or guest count.
create or replace function booking_core.validate_changed_hold(p_caller booking_core.caller, p_hold booking_data.holds)
returns void
language plpgsql
as $$
declare
  v_site             booking_data.sites;
  v_resource_request booking_core.resource_request;
begin
  v_site.location := p_hold.location;
  v_site.time_zone := booking_core.get_location_time_zone(p_hold.tenant, p_hold.location);
  v_resource_request.sites := array[v_site];
  v_resource_request.footprint := p_hold.footprint;
  v_resource_request.scope := p_hold.scope;

  perform booking_core.raise_error('rule_violation', v.detail)
  from booking_core.list_rule_violations(
    p_caller, booking_core.get_hold_request(p_caller, p_hold), booking_core.load_service(p_hold.tenant, p_hold.service),
    v_resource_request, array[p_hold.starts_at], p_hold.booking_id
  ) v;
end
$$;
