-- Returns the occurrences on or after p_from that have not started or finished. Past ones are never checked or changed.
create or replace function booking_core.list_upcoming_occurrences(
  p_series booking_data.series, p_from date, p_now timestamptz
)
returns booking_data.holds[]
language sql stable
as $$
  select array(
    select h from unnest(booking_core.list_order_holds(p_series.tenant, p_series.id)) h
    where (p_from is null or h.series_date >= p_from)
      and booking_core.is_upcoming_occurrence(h.starts_at, (booking_core.load_booking(h)).finished_at, p_now)
  )
$$;
