-- Converts [p_from, p_until) to local minutes since Monday 00:00 of p_from's week. The range can extend past that week.
create or replace function booking_core.get_week_minute_range(p_from timestamptz, p_until timestamptz, p_time_zone text)
returns int4range
language sql immutable
as $$
  select int4range(
    booking_core.get_minute_of_week(p_from, p_time_zone),
    booking_core.get_minute_of_week(p_from, p_time_zone) + (date_part('epoch', p_until - p_from) / 60)::integer
  )
$$;
