-- Locks the series' occurrences and every resource that its service can use at its location, and checks p_version.
create or replace function booking_core.lock_series(
  p_caller booking_core.caller, p_id uuid, p_version integer default null
)
returns booking_data.series
language plpgsql
as $$
declare
  v_series    booking_data.series := booking_core.find_series(p_caller, p_id);
  v_resources text[] := coalesce((
    select s.resources from booking_data.sites s
    where s.tenant = p_caller.tenant and s.service = v_series.service and s.location = v_series.location
  ), '{}');
begin
  perform booking_core.expire_overdue_holds(p_caller, v_resources, booking_core.get_current_time(), 'infinity');
  perform booking_core.lock_order(p_caller.tenant, p_id, v_resources);

  v_series := booking_core.find_series(p_caller, p_id);
  perform booking_core.check_version(p_version, v_series.version);
  return v_series;
end
$$;
