create or replace view booking_report.attendance with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    h.tenant,
    r.id,
    b.id as booking_id,
    h.starts_at as booking_starts_at,
    h.customer_id,
    r.status,
    r.starts_at,
    r.ends_at,
    r.checked_in_at,
    r.ended_at,
    r.attendance as attendee_count
  from granted g
  join booking_data.holds h on h.tenant = g.tenant
  join booking_data.bookings b on b.tenant = h.tenant and b.hold_id = h.id
  join booking_data.runs r on r.tenant = b.tenant and r.booking_id = b.id
  where h.booking_id is not null
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.attendance is
  'One row for each time at which a booking was scheduled, which the API calls a run. A move ends one row as '
  'rescheduled and adds another.';
comment on column booking_report.attendance.tenant is 'The code of the tenant.';
comment on column booking_report.attendance.id is 'The id of the run. The runs of a booking sort by it, oldest first.';
comment on column booking_report.attendance.booking_id is 'The id of the booking.';
comment on column booking_report.attendance.booking_starts_at is 'The current start time of the booking.';
comment on column booking_report.attendance.customer_id is 'The id of the customer.';
comment on column booking_report.attendance.status is
  'One of scheduled, in_progress, completed, rescheduled, no_show or cancelled.';
comment on column booking_report.attendance.starts_at is 'The scheduled start time of this run.';
comment on column booking_report.attendance.ends_at is 'The scheduled end time of this run.';
comment on column booking_report.attendance.checked_in_at is 'The time of the check-in. Null if nobody was checked in.';
comment on column booking_report.attendance.ended_at is 'The time at which the run was completed. Null until then.';
comment on column booking_report.attendance.attendee_count is
  'The number of people who attended. Null if it was not recorded.';
