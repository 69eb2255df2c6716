-- Returns whether an upfront series has not been paid. Its occurrences are then reserved or cancelled only together.
create or replace function booking_core.is_series_unpaid(p_series booking_data.series)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from booking_data.holds h
    where h.tenant = p_series.tenant and h.series_id = p_series.id and h.status in ('active', 'expired')
  );
end
$$;
