create or replace function booking_core.load_booking(p_hold booking_data.holds)
returns booking_data.bookings
language plpgsql stable
as $$
declare
  v_booking booking_data.bookings;
begin
  select * into v_booking from booking_data.bookings b where b.tenant = p_hold.tenant and b.id = p_hold.booking_id;
  return v_booking;
end
$$;
