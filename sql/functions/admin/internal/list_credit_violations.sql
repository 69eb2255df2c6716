create or replace function booking_core.list_credit_violations(p_tenant text)
returns table (invariant text, subject text, detail text)
language sql stable
as $$
  with by_reference as (
    select e.reference_id, sum(e.amount) as amount from booking_data.credit_entries e
    where e.tenant = p_tenant and e.type in ('spend', 'return', 'grant') group by e.reference_id
  )
  select 'ledger', x.lot_id::text, format('entry %s is inconsistent with the lot''s earlier entries', x.position)
  from (
    select e.*, sum(e.amount) over running_total as total, count(*) over running_total as entry_count
    from booking_data.credit_entries e where e.tenant = p_tenant
    window running_total as (partition by e.lot_id order by e.position)
  ) x
  join booking_data.credit_lots l on l.tenant = p_tenant and l.id = x.lot_id
  where x.balance <> x.total or x.position <> x.entry_count or x.balance > l.granted
    or (x.type = 'grant') <> (x.position = 1)
     or x.type = 'grant' and x.amount <> l.granted
  union all
  select 'ledger', l.id::text, 'the lot has no entries'
  from booking_data.credit_lots l
  where l.tenant = p_tenant
    and not exists (select from booking_data.credit_entries e where e.tenant = p_tenant and e.lot_id = l.id)
  union all
  select 'entry_explained', e.lot_id::text,
         format('entry %s of type %s references no payment or refund', e.position, e.type)
  from booking_data.credit_entries e
  left join booking_data.payments p on p.tenant = e.tenant and p.id = e.reference_id
    and p.method in ('credit', 'visits')
  left join booking_data.refunds r on r.tenant = e.tenant and r.id = e.reference_id
  left join booking_data.disputes d on d.tenant = e.tenant and d.id = e.reference_id
    and e.type in ('revoke', 'restore')
  where e.tenant = p_tenant
    and (
      e.type = 'spend' and p.id is null
      or e.type in ('return', 'revoke', 'restore') and e.reason <> 'revoked_by_owner' and r.id is null and d.id is null
    )
  union all
  select 'credit_spent', p.id::text,
    format('a payment of %s debited %s from the ledger', p.amount, coalesce(-e.amount, 0))
  from booking_data.payments p
  left join by_reference e on e.reference_id = p.id
  where p.tenant = p_tenant
    and (p.method = 'credit' and e.amount is distinct from -p.amount or p.method = 'visits' and e.amount is null)
  union all
  select 'credit_returned', r.id::text,
    format('a refund of %s credited %s to the ledger', r.amount, coalesce(e.amount, 0))
  from booking_data.refunds r
  left join by_reference e on e.reference_id = r.id
  where r.tenant = p_tenant and r.method = 'credit' and r.status = 'succeeded' and r.visit_count is null
    and e.amount is distinct from r.amount
$$;
