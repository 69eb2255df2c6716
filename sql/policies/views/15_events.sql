create or replace view booking_report.events with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    e.tenant,
    e.id,
    e.type,
    e.subject_id,
    e.actor_role,
    e.actor_id,
    e.data::text as data,
    e.occurred_at
  from granted g
  join booking_data.events e on e.tenant = g.tenant
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.events is
  'The log of every change. It has ids, codes and amounts, and no personal data.';
comment on column booking_report.events.tenant is 'The code of the tenant.';
comment on column booking_report.events.id is 'The id of the event.';
comment on column booking_report.events.type is 'The event type, such as booking.confirmed.';
comment on column booking_report.events.subject_id is
  'The id of the record that changed. The first part of type names the kind of record.';
comment on column booking_report.events.actor_role is 'The role of the caller that made the change.';
comment on column booking_report.events.actor_id is
  'The id of the caller''s API key, or of the record that the caller''s token is for. Null for anonymous callers and '
  'background jobs.';
comment on column booking_report.events.data is 'The details of the change as JSON text, whose keys depend on type.';
comment on column booking_report.events.occurred_at is 'The time of the change.';
