-- Subtracts p_amount from the payments applied to a hold's price, latest payment first, and refunds it. p_money_limit
-- is as in refund_hold_payments.
create or replace function booking_core.unapply_and_refund_payments(
  p_caller booking_core.caller, p_hold_id uuid, p_amount bigint, p_reason text, p_money_limit bigint default null
)
returns void
language plpgsql
as $$
declare
  v_remaining         bigint := p_amount;
  v_allocation        booking_data.allocations;
  v_payment           booking_data.payments;
  v_refundable_amount bigint;
  v_amount            bigint;
begin
  -- The first pass uses only refundable amounts, so that an earlier goodwill refund does not absorb p_amount.
  for pass in 1 .. 2 loop
    exit when v_remaining <= 0;
    for v_allocation in
      select a.* from booking_data.allocations a, booking_core.load_payment(a.tenant, a.payment_id) p
      where a.tenant = p_caller.tenant and a.hold_id = p_hold_id and a.applied > 0
      -- Visits are last, because a fraction of a visit cannot be returned.
      order by p.method = 'visits', p.paid_at desc, p.id desc
    loop
      exit when v_remaining <= 0;
      v_payment := booking_core.lock_payment(p_caller.tenant, v_allocation.payment_id);
      v_refundable_amount := booking_core.get_refundable_amount(v_payment, p_hold_id);
      v_amount := least(v_remaining, v_allocation.applied, case when pass = 1 then v_refundable_amount end);

      update booking_data.allocations a set applied = a.applied - v_amount
      where a.tenant = p_caller.tenant and a.hold_id = p_hold_id and a.payment_id = v_payment.id;

      perform booking_core.refund_allocation(
        p_caller, v_payment, p_hold_id, least(v_amount, v_refundable_amount), p_money_limit - (p_amount - v_remaining),
        p_reason
      );
      v_remaining := v_remaining - v_amount;
    end loop;
  end loop;
end
$$;
