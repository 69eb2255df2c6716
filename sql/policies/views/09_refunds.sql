create or replace view booking_report.refunds with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    r.tenant,
    r.id,
    r.payment_id,
    h.booking_id,
    p.location,
    r.method,
    r.status,
    r.amount,
    r.currency,
    r.visit_count as visits,
    r.reason,
    a.livemode,
    r.created_at,
    r.sent_at
  from granted g
  join booking_data.refunds r on r.tenant = g.tenant
  left join booking_data.holds h on h.tenant = r.tenant and h.id = r.hold_id
  left join booking_data.payments p on p.tenant = r.tenant and p.id = r.payment_id
  left join booking_data.stripe_accounts a on a.tenant = p.tenant and a.code = p.account
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.refunds is
  'One row for each refund of a payment. A failed refund keeps its row, and its retry is another row.';
comment on column booking_report.refunds.tenant is 'The code of the tenant.';
comment on column booking_report.refunds.id is 'The id of the refund.';
comment on column booking_report.refunds.payment_id is 'The id of the refunded payment.';
comment on column booking_report.refunds.booking_id is
  'The id of the booking. Null for a refund of a pack, of a hold that was not booked, or of a whole payment, such as '
  'one made in Stripe''s Dashboard.';
comment on column booking_report.refunds.location is
  'The code of the payment''s location. Null if the payment belongs to none.';
comment on column booking_report.refunds.method is
  'One of stripe, desk (staff repay the customer in person) or credit.';
comment on column booking_report.refunds.status is 'One of requested, pending, succeeded or failed.';
comment on column booking_report.refunds.amount is 'The amount of the refund, in minor units.';
comment on column booking_report.refunds.currency is 'The ISO 4217 code of the currency.';
comment on column booking_report.refunds.visits is
  'The number of visits that were returned. Null for a refund of money or money credit.';
comment on column booking_report.refunds.reason is
  'A code for the cause of the refund, such as dashboard for one that was made in Stripe''s Dashboard.';
comment on column booking_report.refunds.livemode is
  'False if the payment used a Stripe account in test mode. Null unless the payment''s method is stripe.';
comment on column booking_report.refunds.created_at is 'The time at which the refund was requested.';
comment on column booking_report.refunds.sent_at is
  'The time at which the refund was handed back, credited or first seen at Stripe. Null until then.';
