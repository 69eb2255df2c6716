-- Returns the reserved occurrences that start inside the booking horizon of their main resource.
create or replace function booking_core.list_due_occurrences(p_series booking_data.series)
returns setof booking_data.holds
language sql stable
as $$
  select h.*
  from booking_data.holds h
  where h.tenant = p_series.tenant and h.series_id = p_series.id and h.status = 'reserved'
    and h.starts_at < (
      select r.on_sale_until from booking_data.resources r where r.tenant = p_series.tenant and r.code = h.resources[1]
    )
  order by h.starts_at
$$;
