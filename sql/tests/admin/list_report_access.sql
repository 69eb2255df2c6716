-- booking_ops.list_report_access
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- Two roles have grants, and then one is dropped.
\ir ../support/case.psql
select set_up_two_tenants();
reset role;
select booking_ops.grant_report_access('pgtap_member', 'club'), booking_ops.grant_report_access('pgtap analyst', 'other');
select results_eq(
  $$ select role_name || ': ' || tenant collate "default" from booking_ops.list_report_access() $$,
  array['pgtap analyst: other', 'pgtap_member: club'], 'list_report_access lists the grants by role'
);
drop owned by pgtap_member;
drop role pgtap_member;
select is(
  array(select role_name from booking_ops.list_report_access()), array['pgtap analyst'], 'list_report_access omits a dropped role'
);

\ir ../support/teardown.psql
