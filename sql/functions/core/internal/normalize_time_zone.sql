-- Returns p_time_zone in its canonical letter case. The SET clause confines the change of time zone to this call.
create or replace function booking_core.normalize_time_zone(p_time_zone text)
returns text
language sql set timezone = 'UTC'
as $$
  select set_config('timezone', p_time_zone, true)
$$;
