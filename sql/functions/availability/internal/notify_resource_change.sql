-- Notifies every location where p_resource works. The range is extended by the travel time, during which the resource
-- is unavailable at other locations.
create or replace function booking_core.notify_resource_change(
  p_resource booking_data.resources, p_change text, p_from timestamptz default null, p_to timestamptz default null
)
returns void
language plpgsql
as $$
declare
  v_travel_time interval := booking_core.minutes_to_interval(p_resource.travel_minutes);
  v_location    text;
begin
  foreach v_location in array p_resource.location || p_resource.other_locations loop
    perform booking_core.notify_location_change(
      p_resource.tenant, v_location, p_change, p_resource.code, p_from - v_travel_time, p_to + v_travel_time
    );
  end loop;
end
$$;
