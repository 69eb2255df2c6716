-- Stores the current state of the Stripe refund p_object. One that matches no stored refund is recorded as a Dashboard
-- refund.
create or replace function booking_core.record_refund(
  p_caller booking_core.caller, p_payment booking_data.payments, p_object jsonb
)
returns void
language plpgsql
as $$
declare
  v_status             text := case
    when p_object ->> 'status' = 'succeeded' then 'succeeded'
    when p_object ->> 'status' in ('failed', 'canceled') then 'failed'
    else 'pending'
  end;
  v_metadata_refund_id text := p_object #>> '{metadata,slotkeeper_refund}';
  v_refund             booking_data.refunds;
  v_is_superseded      boolean;
begin
  select * into v_refund from booking_data.refunds r
  where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and (
    r.stripe_id = p_object ->> 'id'
    or r.stripe_id is null and r.status = 'requested' and r.id::text = v_metadata_refund_id
  );

  if not found then
    v_is_superseded := exists (
      select from booking_data.refunds r
      where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.superseded
        and r.id::text = v_metadata_refund_id
    );
    v_refund := booking_core.insert_dashboard_refund(p_caller, p_payment, (p_object -> 'amount')::bigint);
    if v_is_superseded and v_status <> 'failed' then
      perform booking_core.open_alert(
        p_caller, 'refunded_twice', v_refund.id, 'Stripe processed this refund after another refund had superseded it.'
      );
    end if;
  end if;

  update booking_data.refunds r set stripe_id = p_object ->> 'id'
  where r.tenant = v_refund.tenant and r.id = v_refund.id and r.stripe_id is null;

  -- The status failed is final, so a stale response cannot overwrite it.
  if v_refund.status not in ('failed', v_status) then
    perform booking_core.set_refund_status(
      p_caller, v_refund, v_status, case when v_status = 'failed' then p_object ->> 'failure_reason' end
    );
    if v_status = 'succeeded' and v_refund.reason = 'dashboard' then
      perform booking_core.apply_dashboard_refund(p_caller, p_payment, v_refund);
    elsif v_status = 'failed' and booking_core.get_chargeback_amount(p_payment.tenant, p_payment.id) > 0 then
      -- The chargeback counts as repaying the failed refund, so a pack's credit must not be revoked for both.
      perform booking_core.reconcile_payment_credit(p_caller, p_payment, v_refund.id);
    end if;
  end if;

  perform booking_core.record_pending_reason(p_caller, v_refund, case
    when v_status <> 'pending' or v_refund.status = 'failed' then null
    when p_object ->> 'status' = 'requires_action' then 'requires_action'
    else p_object ->> 'pending_reason'
  end);

  perform booking_core.record_settlement(p_payment, 'refund', p_object ->> 'id', p_object -> 'balance_transaction');
  perform booking_core.record_settlement(
    p_payment, 'refund', p_object ->> 'id', p_object -> 'failure_balance_transaction'
  );
end
$$;
