-- Fails the queued refunds and evidence of p_payment, whose account is disconnected. A failed refund stays owed, has an
-- alert, and can be retried at the desk.
create or replace function booking_core.fail_disconnected_writes(
  p_caller booking_core.caller, p_payment booking_data.payments
)
returns void
language plpgsql
as $$
begin
  perform booking_core.lock_order(p_payment.tenant, p_payment.order_id);
  perform booking_core.lock_payment(p_payment.tenant, p_payment.id);

  perform booking_core.set_refund_status(
    p_caller, r, 'failed',
    'The Stripe account is disconnected. Unless its Dashboard shows this refund, repay it at the desk.'
  )
  from booking_data.refunds r
  where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.status = 'requested' and r.method = 'stripe';

  update booking_data.disputes d
  set attempt_id = null, failure = 'The Stripe account is disconnected. Respond in its Dashboard.'
  where d.tenant = p_payment.tenant and d.payment_id = p_payment.id and d.attempt_id is not null;
end
$$;
