create or replace function booking.get_booking(tenant text, token text, id uuid)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_booking');
begin
  return booking_core.serialize_booking(v_caller, booking_core.find_booking(v_caller, id));
end
$$;

comment on function booking.get_booking is 'GET /bookings/{id}

Returns a booking. A customer, a provider, a booking token and a hold token can read only their own bookings.

id: The id of the booking.';
