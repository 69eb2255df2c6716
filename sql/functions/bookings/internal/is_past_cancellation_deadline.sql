-- Returns true if it is too late for p_caller to cancel the booking or reduce its seats. A customer has until the
-- booking starts or is finished. Staff have no deadline.
create or replace function booking_core.is_past_cancellation_deadline(
  p_caller booking_core.caller, p_hold booking_data.holds, p_booking booking_data.bookings, p_now timestamptz
)
returns boolean
language sql stable
as $$
  select not booking_core.is_staff(p_caller.role) and (p_hold.starts_at <= p_now or p_booking.finished_at is not null)
$$;
