create or replace view booking_report.resources with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    r.tenant,
    r.code,
    r.name,
    r.location,
    r.capacity,
    r.retired
  from granted g
  join booking_data.resources r on r.tenant = g.tenant
  where not r.is_class
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.resources is 'The resources that the venue file defines or once defined.';
comment on column booking_report.resources.tenant is 'The code of the tenant.';
comment on column booking_report.resources.code is 'The code of the resource.';
comment on column booking_report.resources.name is 'The display name.';
comment on column booking_report.resources.location is 'The code of the resource''s own location.';
comment on column booking_report.resources.capacity is
  'The highest number of capacity units that the resource has at any time.';
comment on column booking_report.resources.retired is 'True if the resource was removed from the venue file.';
