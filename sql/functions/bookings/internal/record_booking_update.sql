-- Completes an update: increments the version, logs event p_type, reconciles the balance and returns the booking.
create or replace function booking_core.record_booking_update(
  p_caller booking_core.caller, p_hold booking_data.holds, p_type text, p_data jsonb default '{}'
)
returns booking.booking
language plpgsql
as $$
begin
  update booking_data.bookings b set version = b.version + 1
  where b.tenant = p_hold.tenant and b.id = p_hold.booking_id;
  perform booking_core.log_event(p_caller, p_type, p_hold.booking_id, p_data);
  perform booking_core.reconcile_booking_balance(p_caller, p_hold.id);
  return booking_core.serialize_booking(p_caller, booking_core.load_hold(p_hold.tenant, p_hold.id));
end
$$;
