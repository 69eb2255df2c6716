-- Grants late_payment_credit for a payment that arrived after its hold expired. Each customer receives it only once,
-- because a deliberately late payment costs the customer nothing.
create or replace function booking_core.grant_late_payment_credit(
  p_caller booking_core.caller, p_customer_id uuid, p_payment booking_data.payments
)
returns void
language plpgsql
as $$
begin
  perform booking_core.lock_customer(p_caller.tenant, p_customer_id);

  if not exists (
    select from booking_data.credit_lots l
    join booking_data.credit_entries e on e.tenant = l.tenant and e.lot_id = l.id and e.position = 1
    where l.tenant = p_caller.tenant and l.customer_id = p_customer_id and e.reason = 'late_payment'
  ) then
    perform booking_core.grant_credit_lot(
      p_caller, p_customer_id, booking_core.build_money_credit_terms(p_caller, (p_caller.settings).late_payment_credit),
      'late_payment', p_payment.id, p_payment.id
    );
  end if;
end
$$;
