-- Returns false for a series with payment = 'upfront' until series.paid is logged.
create or replace function booking_core.is_series_confirmed(p_tenant text, p_series_id uuid)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from booking_data.series s where s.tenant = p_tenant and s.id = p_series_id and s.payment <> 'upfront'
  )
    or exists (
      select from booking_data.events e
      where e.tenant = p_tenant and e.subject_id = p_series_id and e.type = 'series.paid'
    );
end
$$;
