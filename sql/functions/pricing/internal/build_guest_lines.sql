create or replace function booking_core.build_guest_lines(
  p_service booking_data.services, p_guests integer, p_unit_price bigint
)
returns booking.price_line[]
language sql immutable
as $$
  select case when p_guests > p_service.included_guests and p_unit_price > 0 then array[(
    'extra_guests', p_service.code, 'Extra guests', p_guests - p_service.included_guests,
    (p_guests - p_service.included_guests) * p_unit_price
  )::booking.price_line] end
$$;
