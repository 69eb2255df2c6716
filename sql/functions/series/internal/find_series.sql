create or replace function booking_core.find_series(p_caller booking_core.caller, p_id uuid)
returns booking_data.series
language plpgsql stable
as $$
declare
  v_series booking_data.series;
begin
  select * into v_series from booking_data.series s where s.tenant = p_caller.tenant and s.id = p_id;
  if not found or not booking_core.can_access_location(p_caller, v_series.location)
    or p_caller.role = 'customer' and p_caller.id <> v_series.customer_id then
    perform booking_core.raise_error('not_found');
  end if;

  return v_series;
end
$$;
