create or replace view booking_report.booking_resources with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    h.tenant,
    b.id as booking_id,
    h.starts_at as booking_starts_at,
    b.status as booking_status,
    r.resource,
    r.ordinality = 1 as is_main
  from granted g
  join booking_data.holds h on h.tenant = g.tenant
  join booking_data.bookings b on b.tenant = h.tenant and b.hold_id = h.id
  cross join unnest(h.resources) with ordinality r (resource, ordinality)
  where h.booking_id is not null
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.booking_resources is
  'The resources that are assigned to each booking, such as a court and a coach.';
comment on column booking_report.booking_resources.tenant is 'The code of the tenant.';
comment on column booking_report.booking_resources.booking_id is 'The id of the booking.';
comment on column booking_report.booking_resources.booking_starts_at is 'The current start time of the booking.';
comment on column booking_report.booking_resources.booking_status is 'The status of the booking.';
comment on column booking_report.booking_resources.resource is
  'The code of the resource. Seats in a class have one row, with class: followed by the id of the class, and no row '
  'for the resources that the class uses.';
comment on column booking_report.booking_resources.is_main is
  'True for the main resource, and false for an additional one.';
