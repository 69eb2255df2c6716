-- Checks the booking's status first, because a hold keeps the status booked when its booking is cancelled.
create or replace function booking_core.is_cancelled(p_hold booking_data.holds)
returns boolean
language sql stable
as $$
  select coalesce((booking_core.load_booking(p_hold)).status, p_hold.status) = 'cancelled'
$$;
