create or replace view booking_report.disputes with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    d.tenant,
    d.id,
    d.payment_id,
    d.status,
    d.outcome,
    d.reason,
    d.amount,
    d.currency,
    d.created_at
  from granted g
  join booking_data.disputes d on d.tenant = g.tenant
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.disputes is
  'One row for each dispute of a Stripe payment. The amount of a lost dispute is not part of any refund total.';
comment on column booking_report.disputes.tenant is 'The code of the tenant.';
comment on column booking_report.disputes.id is 'The id of the dispute.';
comment on column booking_report.disputes.payment_id is 'The id of the disputed payment.';
comment on column booking_report.disputes.status is 'Stripe''s status of the dispute.';
comment on column booking_report.disputes.outcome is 'One of inquiry, open, kept or lost.';
comment on column booking_report.disputes.reason is 'Stripe''s code for the reason of the dispute.';
comment on column booking_report.disputes.amount is 'The disputed amount, in minor units.';
comment on column booking_report.disputes.currency is 'The ISO 4217 code of the currency.';
comment on column booking_report.disputes.created_at is 'The time at which the dispute was opened.';
