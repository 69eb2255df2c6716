-- The amounts are the terms that booking_core.get_payment_totals sums. A view cannot call it, because functions run
-- with the reader's privileges. sql/tests/reports/report_views_amounts.sql compares the two.
create or replace view booking_report.payment_allocations with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    a.tenant,
    a.payment_id,
    h.booking_id,
    a.hold_id,
    h.starts_at as booking_starts_at,
    (h.price).currency,
    a.amount,
    a.applied,
    least(a.amount, a.dashboard_share + r.as_money + r.as_credit)::bigint as refunded,
    greatest(0, least(r.as_credit, a.amount - a.dashboard_share - r.as_money))::bigint as refunded_as_credit
  from granted g
  join booking_data.allocations a on a.tenant = g.tenant
  left join booking_data.holds h on h.tenant = a.tenant and h.id = a.hold_id
  left join lateral (
    select coalesce(sum(r.amount) filter (where r.status <> 'failed' and r.method <> 'credit'), 0) as as_money,
           coalesce(sum(r.amount) filter (where r.status <> 'failed' and r.method = 'credit'), 0)
             -- Only whole visits are returned, so subtract the value of a fraction of a visit.
             - coalesce(sum(r.amount) filter (where r.visit_count is not null) - ceil(
                 div(a.visits * sum(r.amount) filter (where r.visit_count is not null), a.amount) * a.amount
                   / nullif(a.visits, 0)
               ), 0) as as_credit
    from booking_data.refunds r
    where r.tenant = a.tenant and r.payment_id = a.payment_id and r.hold_id = a.hold_id
  ) r on true
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.payment_allocations is
  'The share of a payment that belongs to one booking. A series that is paid up front has one payment and a row for '
  'each booking. The purchase of a pack has no rows.';
comment on column booking_report.payment_allocations.tenant is 'The code of the tenant.';
comment on column booking_report.payment_allocations.payment_id is 'The id of the payment.';
comment on column booking_report.payment_allocations.booking_id is
  'The id of the booking. Null if the hold was never booked, as when a late payment was refunded.';
comment on column booking_report.payment_allocations.hold_id is 'The id of the hold that the share paid for.';
comment on column booking_report.payment_allocations.booking_starts_at is 'The current start time of the booking.';
comment on column booking_report.payment_allocations.currency is 'The ISO 4217 code of the currency.';
comment on column booking_report.payment_allocations.amount is 'The share before refunds, in minor units.';
comment on column booking_report.payment_allocations.applied is
  'The part of amount that counts toward the booking''s total, in minor units.';
comment on column booking_report.payment_allocations.refunded is
  'The part of amount that is refunded or being refunded, as money or credit, in minor units. It includes this share '
  'of the refunds that were made in Stripe''s Dashboard.';
comment on column booking_report.payment_allocations.refunded_as_credit is
  'The part of refunded that was returned as credit or visits, in minor units.';
