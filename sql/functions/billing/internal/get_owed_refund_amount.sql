-- Returns the total of the payment's unpaid refunds, minus the amount that chargebacks have already repaid.
create or replace function booking_core.get_owed_refund_amount(p_tenant text, p_payment_id uuid)
returns bigint
language sql stable
as $$
  select greatest(0, coalesce(sum(r.amount), 0) - booking_core.get_chargeback_amount(p_tenant, p_payment_id))::bigint
  from booking_core.list_unpaid_refunds(p_tenant, p_payment_id) r
$$;
