create or replace view booking_report.services with (security_barrier) as
select * from (
  with granted as (select tenant from booking_report.tenants)
  select
    s.tenant,
    s.code,
    s.name,
    s.minutes,
    s.seats,
    s.price,
    s.retired
  from granted g
  join booking_data.services s on s.tenant = g.tenant
) granted_rows
where exists (select from booking_report.tenants);

comment on view booking_report.services is 'The services that the venue file defines or once defined.';
comment on column booking_report.services.tenant is 'The code of the tenant.';
comment on column booking_report.services.code is 'The code of the service.';
comment on column booking_report.services.name is 'The display name.';
comment on column booking_report.services.minutes is 'The default duration in minutes.';
comment on column booking_report.services.seats is
  'The default number of seats in a class. Null unless the service is a class.';
comment on column booking_report.services.price is
  'The current base price before rates, in minor units of the tenant''s currency.';
comment on column booking_report.services.retired is 'True if the service was removed from the venue file.';
