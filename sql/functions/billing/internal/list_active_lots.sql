-- Returns the customer's unexpired lots with a positive balance. It compares expires_at with p_now, so a delayed
-- expire_credit job does not affect the result.
create or replace function booking_core.list_active_lots(p_tenant text, p_customer_id uuid, p_now timestamptz)
returns table (lot booking_data.credit_lots, balance bigint, frozen boolean)
language sql stable
as $$
  select l, b.balance, booking_core.is_disputed(p_tenant, l.payment_id, '{inquiry,open}')
  from booking_data.credit_lots l, booking_core.get_lot_balance(l.tenant, l.id) b (balance)
  where l.tenant = p_tenant and l.customer_id = p_customer_id and l.expires_at > p_now and b.balance > 0
    and (l.payment_id is null or not booking_core.is_test_mode_payment(p_tenant, l.payment_id, p_now))
  order by l.expires_at, l.id
$$;
