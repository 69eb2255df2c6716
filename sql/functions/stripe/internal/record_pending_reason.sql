-- Stores why Stripe has not completed a refund, and keeps a refund_stuck alert open while manual action is required.
-- p_refund is the row before the response was applied. A null p_reason means that the refund is not pending.
create or replace function booking_core.record_pending_reason(
  p_caller booking_core.caller, p_refund booking_data.refunds, p_reason text
)
returns void
language plpgsql
as $$
declare
  v_detail text := case p_reason
    when 'insufficient_funds' then
      'The Stripe balance is too low, so the customer has not been refunded. Add funds in Stripe''s Dashboard.'
    when 'requires_action' then
      'Stripe has emailed the customer for their bank details, and sends this refund only when it has them.'
  end;
begin
  if p_reason is not distinct from p_refund.pending_reason then
    return;
  end if;

  update booking_data.refunds r set pending_reason = p_reason where r.tenant = p_refund.tenant and r.id = p_refund.id;

  if p_reason = 'requires_action' then
    perform booking_core.log_event(
      p_caller, 'refund.requires_action', p_refund.id, jsonb_build_object('payment_id', p_refund.payment_id)
    );
  end if;

  if v_detail is null then
    perform booking_core.resolve_alerts(p_caller, p_refund.id, '{refund_stuck}');
  else
    perform booking_core.open_alert(p_caller, 'refund_stuck', p_refund.id, v_detail, p_reopen => true);
  end if;
end
$$;
