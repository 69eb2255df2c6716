-- booking_ops.check_tenant
select count(*) as violation_count from booking_ops.check_tenant('club');

-- booking_ops.list_leftover_tenants
select count(*) from booking_ops.list_leftover_tenants();

-- booking_ops.list_paused_tenants
select count(*) from booking_ops.list_paused_tenants();

-- booking_ops.schema_version
select * from booking_ops.schema_version();

-- booking_ops.grant_reference_access
reset role;
create role my_app;
select from booking_ops.grant_reference_access('my_app');
select has_column_privilege('my_app', 'booking_data.bookings', 'id', 'references');

-- booking_ops.grant_report_access
reset role;
create role analyst;
select from booking_ops.grant_report_access('analyst', 'club');
set local role analyst;
select * from booking_report.tenants;

-- booking_ops.list_report_access
reset role;
create role analyst;
select from booking_ops.grant_report_access('analyst', 'club');
select * from booking_ops.list_report_access();

-- booking_ops.revoke_reference_access
reset role;
create role my_app;
select from booking_ops.grant_reference_access('my_app');
select from booking_ops.revoke_reference_access('my_app');
select has_column_privilege('my_app', 'booking_data.bookings', 'id', 'references');

-- booking_ops.revoke_report_access
reset role;
create role analyst;
select from booking_ops.grant_report_access('analyst', 'club');
select booking_ops.revoke_report_access('analyst', 'club');
