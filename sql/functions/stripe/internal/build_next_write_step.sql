-- Returns a request for the next queued evidence or refund of p_payment, or else a reschedule step or null. The caller
-- must have just read the payment's refunds and disputes from Stripe.
create or replace function booking_core.build_next_write_step(
  p_caller booking_core.caller, p_payment booking_data.payments
)
returns booking_core.job_step
language plpgsql
as $$
declare
  c_deferral_message constant text :=
    'The refund is deferred until the bank''s inquiry closes, or the whole payment is refunded.';
  v_now              timestamptz := booking_core.get_current_time();
  v_refund           booking_data.refunds;
  v_dispute          booking_data.disputes;
  v_pending_since    timestamptz;
begin
  select * into v_dispute from booking_data.disputes d
  where d.tenant = p_payment.tenant and d.payment_id = p_payment.id and d.attempt_id is not null limit 1;
  if found then
    return booking_core.build_payment_request_step(
      p_payment, 'evidence', 'post', '/v1/disputes/' || v_dispute.stripe_id,
      jsonb_build_object('evidence', v_dispute.evidence, 'submit', true), v_dispute.id, v_dispute.attempt_id
    );
  end if;

  for v_refund in
    select * from booking_data.refunds r
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.status = 'requested' and r.method = 'stripe'
    order by r.id
  loop
    if booking_core.is_refund_deferred_by_inquiry(p_payment) then
      update booking_data.refunds r set failure = c_deferral_message
      where r.tenant = v_refund.tenant and r.id = v_refund.id;
      perform booking_core.open_alert(p_caller, 'refund_stuck', v_refund.id, c_deferral_message);
      continue;
    end if;

    -- Stripe has no record of refunds given as credit, so it would accept a refund that exceeds what remains after a
    -- Dashboard refund.
    if p_payment.amount >= v_refund.amount + booking_core.get_refunded_amount(p_payment) then
      return booking_core.build_payment_request_step(p_payment, 'refund', 'post', '/v1/refunds', jsonb_build_object(
        'payment_intent', p_payment.payment_intent, 'amount', v_refund.amount,
        'expand', jsonb_build_array('balance_transaction'),
        'metadata', jsonb_build_object('slotkeeper_refund', v_refund.id)
      ), v_refund.id, v_refund.id);
    end if;
    perform booking_core.set_refund_status(
      p_caller, v_refund, 'failed', 'The refund exceeds what remains of the payment after a Dashboard refund.'
    );
  end loop;

  -- Events normally report changes to settlements and refunds. As a fallback, poll at doubling intervals for 30 days,
  -- and daily while a refund needs manual action, so that its alert is resolved.
  select max(w.since) into v_pending_since
  from (
    select p_payment.paid_at, false where p_payment.settled_currency is null
    union all
    select r.created_at, r.pending_reason in ('insufficient_funds', 'requires_action')
    from booking_data.refunds r
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id
      and r.stripe_id is not null and r.status <> 'failed' and (
      r.status = 'pending'
      or not exists (
        select from booking_data.settlements s
        where s.tenant = p_payment.tenant and s.payment_id = r.payment_id and s.source = r.stripe_id
      )
    )
  ) w (since, needs_action)
  where w.since > v_now - interval '720 hours' or w.needs_action;

  return case when v_pending_since is not null then
    booking_core.build_reschedule_step(
      v_now + least(greatest(v_now - v_pending_since, interval '5 minutes'), interval '24 hours')
    )
  end;
end
$$;
