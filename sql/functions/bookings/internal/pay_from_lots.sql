-- Spends p_units from the customer's lots, records them as a payment of p_amount, and returns the payment's id.
create or replace function booking_core.pay_from_lots(
  p_caller booking_core.caller, p_hold booking_data.holds, p_unit text, p_units bigint, p_amount bigint,
  p_now timestamptz
)
returns uuid
language plpgsql
as $$
declare
  v_payment         booking_data.payments := booking_core.record_payment(
    p_caller, p_hold.id, case when p_hold.booking_id is null or p_unit = 'visits' then 'deposit' else 'balance' end,
    p_hold.location,
    case when p_unit = 'visits' then 'visits' else 'credit' end, p_amount
  );
  v_remaining_units bigint := p_units;
  v_spendable_lot   record;
begin
  for v_spendable_lot in
    select * from booking_core.list_spendable_lots(p_hold.tenant, p_hold.customer_id, p_unit, p_hold.service, p_now)
  loop
    perform booking_core.append_credit_entry(
      p_caller, v_spendable_lot.lot, 'spend', -least(v_remaining_units, v_spendable_lot.balance), 'booking',
      v_payment.id
    );
    v_remaining_units := v_remaining_units - least(v_remaining_units, v_spendable_lot.balance);
  end loop;

  perform booking_core.allocate_payment(v_payment, p_hold.id, p_amount, p_amount);
  return v_payment.id;
end
$$;
