-- A null p_payment gives the status nothing_due.
create or replace function booking_core.serialize_checkout(
  p_caller booking_core.caller, p_order_id uuid, p_payment booking_data.payments
)
returns booking.checkout
language plpgsql
as $$
declare
  v_status text := case
    when p_payment.id is null then 'nothing_due'
    when p_payment.status = 'paid' then 'paid'
    when p_payment.status = 'pending' and p_payment.processing then 'processing'
    when p_payment.status = 'cancelled' or p_payment.closing or p_payment.expires_at <= booking_core.get_current_time()
      then 'closed'
    when p_payment.session_id is null then 'opening'
    else 'open'
  end;
begin
  return (
    p_payment.id, p_order_id, v_status, case when v_status = 'open' then p_payment.session_url end,
    p_payment.expires_at,
    coalesce(p_payment.amount, 0), coalesce(p_payment.currency, (p_caller.settings).currency),
    (booking_core.load_hold(p_caller.tenant, p_order_id)).booking_id
  );
end
$$;
