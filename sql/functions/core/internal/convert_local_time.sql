-- Converts p_local_time in p_time_zone to an instant, for series, classes, imports and resolve_local_time. A repeated
-- time is its second occurrence, and a skipped time is later by the length of the clock change, as in PostgreSQL's
-- "at time zone". status lets a caller reject either case.
create or replace function booking_core.convert_local_time(p_local_time timestamp, p_time_zone text)
returns booking.resolved_time
language plpgsql stable
as $$
declare
  v_instant      timestamptz := p_local_time at time zone p_time_zone;
  -- How far the clocks went back in the 24 hours before v_instant.
  v_clock_change interval :=
    ((v_instant - interval '24 hours') at time zone p_time_zone) + interval '24 hours' - p_local_time;
begin
  return (
    v_instant,
    case
      when v_instant at time zone p_time_zone <> p_local_time then 'skipped'
      when v_clock_change > interval '0'
        and (v_instant - v_clock_change) at time zone p_time_zone = p_local_time then 'repeated'
      else 'unique'
    end
  );
end
$$;
