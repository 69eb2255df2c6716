-- Includes the hold's original token, so that a replay cannot obtain a new token after that one is revoked.
create or replace function booking_core.serialize_hold_with_token(
  p_caller booking_core.caller, p_hold booking_data.holds
)
returns booking.hold
language sql
as $$
  select booking_core.serialize_hold(p_hold, booking_core.sign_token(p_caller, 'hold', p_hold.id, 0))
$$;
