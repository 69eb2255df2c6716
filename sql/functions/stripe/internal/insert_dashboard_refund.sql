-- Inserts a refund that was made in Stripe's Dashboard. On a payment shared by a series, p_amount is allocated first to
-- unpaid refunds, then to cancelled occurrences. The remainder is allocated to later cancellations, so that none is
-- refunded twice. A failed refund is allocated in the same way, and is then owed instead of the refunds that it offset.
create or replace function booking_core.insert_dashboard_refund(
  p_caller booking_core.caller, p_payment booking_data.payments, p_amount bigint
)
returns booking_data.refunds
language plpgsql
as $$
declare
  v_hold_ids uuid[] := array(
    select a.hold_id from booking_data.allocations a
    where a.tenant = p_payment.tenant and a.payment_id = p_payment.id order by a.hold_id
  );
  v_hold_id  uuid := case when cardinality(v_hold_ids) = 1 then v_hold_ids[1] else (
    select r.hold_id from booking_core.list_unpaid_refunds(p_payment.tenant, p_payment.id, p_include_retrying => true) r
    where r.amount >= p_amount order by r.amount, r.id limit 1
  ) end;
  v_refund   booking_data.refunds := booking_core.insert_refund(
    p_caller, p_payment, v_hold_id, 'stripe', p_amount, 'dashboard'
  );
begin
  perform booking_core.offset_unpaid_refunds(p_caller, p_payment, v_refund);
  perform booking_core.allocate_dashboard_refunds(p_payment, h.id, p_amount)
  from unnest(v_hold_ids) i (id), booking_core.load_hold(p_payment.tenant, i.id) h
  where v_hold_id is null and booking_core.is_cancelled(h);
  return v_refund;
end
$$;
