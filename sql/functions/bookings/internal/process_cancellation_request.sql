-- Cancels p_hold on a caller's request, with the permission and deadline checks that automatic cancellations skip.
create or replace function booking_core.process_cancellation_request(
  p_caller booking_core.caller, p_hold booking_data.holds, p_refund text, p_initiator text
)
returns void
language plpgsql
as $$
declare
  v_rule         text := booking_core.resolve_refund_rule(p_caller, p_refund, p_initiator);
  v_booking      booking_data.bookings := booking_core.load_booking(p_hold);
  v_watermark_id uuid := booking_core.generate_id();
begin
  if v_booking.status <> 'cancelled'
    and booking_core.is_past_cancellation_deadline(p_caller, p_hold, v_booking, booking_core.get_current_time())
  then
    perform booking_core.raise_error('booking_over');
  end if;

  perform booking_core.cancel_reservation(p_caller, p_hold, v_rule, p_initiator);
  if p_refund is not null then
    perform booking_core.reject_blocked_refunds(p_hold.tenant, p_hold.id, v_watermark_id);
  end if;
end
$$;
