-- Updates the refunds, credit and alerts of p_payment for p_outcome. A lost dispute repays the customer, but it can
-- later be won, so the refunds that it blocked are kept.
create or replace function booking_core.apply_dispute_outcome(
  p_caller booking_core.caller, p_payment booking_data.payments, p_dispute_id uuid, p_outcome text
)
returns void
language plpgsql
as $$
begin
  -- Fail the requested refunds here, because Stripe would accept one that fits in the remainder after a partial loss.
  perform booking_core.set_refund_status(p_caller, r, 'failed', 'The payment was disputed before it could be sent.')
  from booking_data.refunds r
  where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.status = 'requested' and r.method = 'stripe'
    and p_outcome in ('open', 'lost');

  if p_outcome in ('kept', 'lost') then
    perform booking_core.reconcile_payment_credit(p_caller, p_payment, p_dispute_id);
  end if;

  if p_outcome = 'lost' then
    perform booking_core.resolve_alerts(p_caller, r.id, '{refund_failed,refund_at_desk}')
    from booking_core.list_unpaid_refunds(p_payment.tenant, p_payment.id) r
    where booking_core.get_owed_refund_amount(p_payment.tenant, p_payment.id) = 0;
  elsif not booking_core.is_disputed(p_payment.tenant, p_payment.id) then
    perform booking_core.open_alert(
      p_caller, case r.status when 'failed' then 'refund_failed' else 'refund_at_desk' end, r.id,
      'The dispute is closed, and the customer is still owed this refund.', p_reopen => true
    )
    from booking_core.list_unpaid_refunds(p_payment.tenant, p_payment.id) r;
  elsif booking_core.get_owed_refund_amount(p_payment.tenant, p_payment.id) > 0 then
    -- An appeal reopens a lost dispute, so the chargeback stops counting as repayment of these refunds.
    perform booking_core.open_alert(p_caller, a.kind, r.id, a.detail, p_reopen => true)
    from booking_core.list_unpaid_refunds(p_payment.tenant, p_payment.id) r
    join booking_data.alerts a on a.tenant = r.tenant and a.subject_id = r.id and a.resolved_at is not null
      and a.kind = case r.status when 'failed' then 'refund_failed' else 'refund_at_desk' end;
  end if;
end
$$;
