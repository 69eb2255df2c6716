-- Lets the server's role read each hold's payments and refunds inside its own uncommitted transaction.
create function public.read_ledger(p_tenant text)
returns table (hold_id uuid, direction text, method text, amount bigint)
language sql security definer set search_path = pg_catalog, pg_temp
as $$
  select a.hold_id, 'paid', p.method, a.amount
  from booking_data.allocations a
  join booking_data.payments p on p.tenant = a.tenant and p.id = a.payment_id
  where a.tenant = p_tenant
  union all
  select r.hold_id, 'refunded', r.method, r.amount
  from booking_data.refunds r
  where r.tenant = p_tenant and r.status <> 'failed'
$$;
grant execute on function public.read_ledger to public;
