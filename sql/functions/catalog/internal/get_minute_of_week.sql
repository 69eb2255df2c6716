-- Returns the minutes from Monday 00:00 to p_at, in the local time of p_time_zone.
create or replace function booking_core.get_minute_of_week(p_at timestamptz, p_time_zone text)
returns integer
language sql immutable
as $$
  select (
    date_part('epoch', (p_at at time zone p_time_zone) - date_trunc('week', p_at at time zone p_time_zone)) / 60
  )::integer
$$;
