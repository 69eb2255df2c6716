-- Returns the lots that can pay for p_service, earliest expiry first. The caller must hold the customer's lock.
create or replace function booking_core.list_spendable_lots(
  p_tenant text, p_customer_id uuid, p_unit text, p_service text, p_now timestamptz
)
returns table (lot booking_data.credit_lots, balance bigint)
language sql stable
as $$
  select v.lot, v.balance
  from booking_core.list_active_lots(p_tenant, p_customer_id, p_now) v
  where (v.lot).unit = p_unit and not v.frozen and ((v.lot).services is null or p_service = any ((v.lot).services))
  order by (v.lot).expires_at, (v.lot).id
$$;
