-- Returns the busy times of p_resource's external calendars. They remove slots but are not closed time, so they do not
-- change the terms of an existing booking.
create or replace function booking_core.get_busy_times(p_resource booking_data.resources)
returns tstzmultirange
language plpgsql stable
as $$
declare
  v_calendar_times tstzmultirange;
  v_busy_times     tstzmultirange := '{}'::tstzmultirange;
begin
  for v_calendar_times in
    select c.busy_times from booking_data.external_calendars c
    where c.tenant = p_resource.tenant and c.resource = p_resource.code
  loop
    v_busy_times := v_busy_times + v_calendar_times;
  end loop;
  return v_busy_times;
end
$$;
