-- Compares the platform fee that Stripe reports with payments.platform_fee, and with the payment's refunds.
create or replace function booking_core.list_platform_fee_violations(p_tenant text)
returns table (invariant text, subject text, detail text)
language sql stable
as $$
  with fee_totals as (
    select s.payment_id, sum(s.platform_fee) filter (where s.kind = 'payment') as collected,
           coalesce(-sum(s.platform_fee) filter (where s.kind = 'fee_refund'), 0) as refunded
    from booking_data.settlements s where s.tenant = p_tenant group by s.payment_id
  ),
  refund_totals as (
    select r.payment_id, sum(r.amount) as amount from booking_data.refunds r
    where r.tenant = p_tenant and r.method = 'stripe' and r.status = 'succeeded' group by r.payment_id
  )
  select 'platform_fee', p.id::text, format(
    'the fee is %s; Stripe collected %s and returned %s, and %s of %s is refunded',
    p.platform_fee, f.collected, f.refunded, coalesce(r.amount, 0), p.amount
  )
  from booking_data.payments p
  join booking_data.stripe_accounts a on a.tenant = p.tenant and a.code = p.account
  join fee_totals f on f.payment_id = p.id
  left join refund_totals r on r.payment_id = p.id
  left join booking_data.jobs j on j.tenant = p.tenant and j.subject_id = p.id and j.kind = 'sync_payment'
  where p.tenant = p_tenant and p.platform_fee is not null and (
    p.settled_currency = p.currency and f.collected <> least(p.platform_fee, p.amount)
    or f.refunded > f.collected
    or f.collected * r.amount / p.amount - f.refunded >= (booking_core.get_currency_rules(p.settled_currency)).step
      and a.connect_status <> 'disconnected' and (j.kind is null or j.died_at is not null)
  )
$$;
