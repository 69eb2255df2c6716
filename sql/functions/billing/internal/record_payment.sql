-- Inserts a payment that is complete immediately: by cash, terminal, credit or visits.
create or replace function booking_core.record_payment(
  p_caller booking_core.caller, p_order_id uuid, p_purpose text, p_location text, p_method text, p_amount bigint
)
returns booking_data.payments
language plpgsql
as $$
declare
  v_now     timestamptz := booking_core.get_current_time();
  v_payment booking_data.payments;
begin
  insert into booking_data.payments (
    tenant, id, order_id, purpose, location, method, status, amount, currency, created_at, paid_at
  )
  values (
    p_caller.tenant, booking_core.generate_id(), p_order_id, p_purpose, p_location, p_method, 'paid', p_amount,
    (p_caller.settings).currency, v_now, v_now
  )
  returning * into v_payment;

  perform booking_core.log_event(
    p_caller, 'payment.received', v_payment.id,
    jsonb_build_object('order_id', p_order_id, 'amount', p_amount, 'method', p_method)
  );
  return v_payment;
end
$$;
