create or replace function booking_core.insert_refund(
  p_caller booking_core.caller, p_payment booking_data.payments, p_hold_id uuid, p_method text, p_amount bigint,
  p_reason text
)
returns booking_data.refunds
language plpgsql
as $$
declare
  v_refund booking_data.refunds;
begin
  insert into booking_data.refunds (
    tenant, id, payment_id, hold_id, method, status, amount, currency, reason, created_at
  )
  values (
    p_payment.tenant, booking_core.generate_id(), p_payment.id, p_hold_id, p_method, 'requested', p_amount,
    p_payment.currency, p_reason, booking_core.get_current_time()
  )
  returning * into v_refund;

  perform booking_core.log_event(
    p_caller, 'refund.requested', v_refund.id,
    jsonb_build_object('payment_id', p_payment.id, 'amount', p_amount, 'method', p_method, 'reason', p_reason)
  );
  return v_refund;
end
$$;
