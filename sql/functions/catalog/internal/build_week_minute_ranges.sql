-- Converts weekly windows to ranges of local minutes since Monday 00:00. The ranges are repeated one week earlier and
-- later, so that an overlap across Sunday midnight is detected. An empty p_windows gives an unbounded range.
create or replace function booking_core.build_week_minute_ranges(p_windows jsonb)
returns int4multirange
language sql immutable
as $$
  select coalesce(
    range_agg(int4range(t.day + t.opens, t.day + t.closes + case when t.closes <= t.opens then 1440 else 0 end)),
    '{(,)}'
  )
  from jsonb_array_elements(p_windows) w, jsonb_array_elements_text(w -> 'days') d, generate_series(-1, 1) week,
    lateral (
      select (booking_core.parse_weekday(d) - 1 + 7 * week) * 1440 as day,
             (extract(epoch from (w ->> 'from')::time) / 60)::integer as opens,
             (extract(epoch from (w ->> 'to')::time) / 60)::integer as closes
    ) t
$$;
