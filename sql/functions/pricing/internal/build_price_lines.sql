-- Returns the lines of a price. The service line is always first, which calculate_price_totals relies on.
create or replace function booking_core.build_price_lines(
  p_service booking_data.services, p_site booking_data.sites, p_unit_price bigint, p_guests integer, p_add_ons text[]
)
returns booking.price_line[]
language plpgsql stable
as $$
declare
  v_quantity integer := case when p_service.seats is null then 1 else p_guests end;
begin
  return array[('service', p_service.code, p_service.name, v_quantity, v_quantity * p_unit_price)::booking.price_line]
    || booking_core.build_fee_lines(p_site)
    || booking_core.build_guest_lines(p_service, p_guests, p_service.extra_guest_price)
    || case when p_add_ons <> '{}' then booking_core.build_add_on_lines(p_service, p_add_ons) end;
end
$$;
