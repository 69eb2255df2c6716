-- Returns the booking's hold. Raises not_found both for a missing booking and for one that p_caller cannot access.
create or replace function booking_core.find_booking(p_caller booking_core.caller, p_id uuid)
returns booking_data.holds
language plpgsql stable
as $$
begin
  return booking_core.find_hold(
    p_caller, (select b.hold_id from booking_data.bookings b where b.tenant = p_caller.tenant and b.id = p_id)
  );
end
$$;
