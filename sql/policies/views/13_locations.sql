create or replace view booking_report.locations with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    l.tenant,
    l.code,
    l.name,
    l.time_zone,
    l.retired
  from granted g
  join booking_data.locations l on l.tenant = g.tenant
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.locations is 'The locations that the venue file defines or once defined.';
comment on column booking_report.locations.tenant is 'The code of the tenant.';
comment on column booking_report.locations.code is 'The code of the location.';
comment on column booking_report.locations.name is 'The display name.';
comment on column booking_report.locations.time_zone is 'The IANA name of the time zone.';
comment on column booking_report.locations.retired is 'True if the location was removed from the venue file.';
