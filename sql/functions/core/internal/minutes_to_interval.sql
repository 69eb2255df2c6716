-- Returns an interval of elapsed time. It has no day part, whose length would depend on the session's time zone.
create or replace function booking_core.minutes_to_interval(p_minutes integer)
returns interval
language sql immutable
as $$
  select make_interval(mins => p_minutes)
$$;
