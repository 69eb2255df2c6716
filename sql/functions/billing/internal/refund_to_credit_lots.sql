-- Returns p_refund of a payment by credit or visits to the lots that paid it, latest expiry first. For visits, it
-- returns the number of whole visits that the refunds so far add up to.
create or replace function booking_core.refund_to_credit_lots(
  p_caller booking_core.caller, p_payment booking_data.payments, p_refund booking_data.refunds
)
returns void
language plpgsql
as $$
declare
  v_refund_ids      uuid[];
  v_refunded_amount bigint;
  v_remaining       bigint;
  v_lot_usage       record;
  v_amount          bigint;
begin
  select array_agg(r.id), sum(r.amount) into v_refund_ids, v_refunded_amount
  from booking_data.refunds r
  where r.tenant = p_payment.tenant and r.payment_id = p_payment.id
    and (p_payment.method = 'credit' or r.visit_count is not null or r.id = p_refund.id);

  select div(-sum(e.amount) filter (where e.type = 'spend') * v_refunded_amount, p_payment.amount)
           - coalesce(sum(e.amount) filter (where e.type = 'return'), 0)
  into v_remaining
  from booking_data.credit_entries e
  where e.tenant = p_payment.tenant and e.reference_id = any (v_refund_ids || p_payment.id);

  update booking_data.refunds r set visit_count = v_remaining
  where r.tenant = p_refund.tenant and r.id = p_refund.id and p_payment.method = 'visits';

  for v_lot_usage in
    select l as lot, e.outstanding
    from (
      select e.lot_id, (-sum(e.amount))::bigint as outstanding from booking_data.credit_entries e
      where e.tenant = p_payment.tenant and e.reference_id = any (v_refund_ids || p_payment.id)
        and e.type in ('spend', 'return')
      group by e.lot_id
    ) e
    join booking_data.credit_lots l on l.tenant = p_payment.tenant and l.id = e.lot_id
    order by l.expires_at desc, l.id desc
  loop
    v_amount := least(v_remaining, v_lot_usage.outstanding);
    v_remaining := v_remaining - v_amount;
    perform booking_core.lock_customer(p_payment.tenant, (v_lot_usage.lot).customer_id);
    perform booking_core.append_credit_entry(
      p_caller, v_lot_usage.lot, 'return', v_amount, p_refund.reason, p_refund.id
    );
    -- The lot's payment may have been refunded while this credit was spent and could not be revoked.
    perform booking_core.reconcile_payment_credit(
      p_caller, booking_core.load_payment(p_payment.tenant, (v_lot_usage.lot).payment_id), p_refund.id
    );
    perform booking_core.renew_returned_credit(p_caller, v_lot_usage.lot, v_amount, p_refund.reason = 'venue_change');
  end loop;
end
$$;
