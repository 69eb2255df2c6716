create or replace view booking_report.credit_entries with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    e.tenant,
    e.lot_id,
    e.position,
    l.customer_id,
    e.type,
    l.unit,
    e.amount,
    e.balance,
    e.reason,
    e.reference_id,
    l.pack,
    nullif(l.expires_at, 'infinity') as expires_at,
    e.created_at
  from granted g
  join booking_data.credit_entries e on e.tenant = g.tenant
  join booking_data.credit_lots l on l.tenant = e.tenant and l.id = e.lot_id
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.credit_entries is
  'The credit ledger. The amounts of a lot''s entries add up to its balance. Sum them separately for each unit.';
comment on column booking_report.credit_entries.tenant is 'The code of the tenant.';
comment on column booking_report.credit_entries.lot_id is 'The id of the lot, which is one grant of credit.';
comment on column booking_report.credit_entries.position is 'The position of the entry in its lot''s ledger.';
comment on column booking_report.credit_entries.customer_id is 'The id of the customer who owns the lot.';
comment on column booking_report.credit_entries.type is 'One of grant, spend, return, expire, revoke or restore.';
comment on column booking_report.credit_entries.unit is
  'The ISO 4217 code of the currency whose minor units the lot counts, or visits.';
comment on column booking_report.credit_entries.amount is
  'The change of the lot''s balance, which is negative for a deduction.';
comment on column booking_report.credit_entries.balance is 'The lot''s balance after this entry.';
comment on column booking_report.credit_entries.reason is 'A code for the cause of the entry.';
comment on column booking_report.credit_entries.reference_id is
  'The id of the record that caused the entry, such as a payment, a refund or an API key.';
comment on column booking_report.credit_entries.pack is
  'The code of the pack from which the lot came. Null for other credit.';
comment on column booking_report.credit_entries.expires_at is
  'The time at which the lot expires. Null if it never does.';
comment on column booking_report.credit_entries.created_at is 'The time of the entry.';
