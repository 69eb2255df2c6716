-- Returns the local dates of the recurrence rule, for up to two years. Biweekly dates count from the week of starts_on.
create or replace function booking_core.list_series_dates(p_series booking_data.series)
returns setof date
language sql stable
as $$
  select p_series.starts_on + n
  from generate_series(0, least(p_series.until - p_series.starts_on, 731)) n
  where extract(isodow from p_series.starts_on + n) = any (
    array(select booking_core.parse_weekday(d) from unnest(p_series.weekdays) d)
  )
    and (p_series.frequency = 'weekly' or (n + extract(isodow from p_series.starts_on)::integer - 1) / 7 % 2 = 0)
  order by n
$$;
