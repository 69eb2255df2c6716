-- booking_ops.revoke_report_access
\ir ../support/setup.psql
select plan(6);
\ir fixtures.psql

-- A role with two tenants loses one, and then the other.
\ir ../support/case.psql
select set_up_two_tenants();
reset role;
select booking_ops.grant_report_access('pgtap_member', tenant) from unnest('{club,other}'::text[]) tenant;
select is(booking_ops.revoke_report_access('pgtap_member', 'other'), true, 'revoke_report_access returns true for a grant');
select is(list_visible_tenants('pgtap_member'), '{club}', 'revoke_report_access leaves the role its other tenant');
select is(booking_ops.revoke_report_access('pgtap_member', 'other'), false, 'revoke_report_access returns false when repeated');
select from booking_ops.revoke_report_access('pgtap_member', 'club');
select lives_ok('drop role pgtap_member', 'revoke_report_access for the last tenant leaves the role no privilege');
select throws_ok(
  $$ select booking_ops.revoke_report_access('pgtap_member', 'club') $$,
  '42704', $$role_name 'pgtap_member' is not a database role$$, 'revoke_report_access rejects an unknown role'
);
select from booking_ops.revoke_report_access('slotkeeper_owner', 'club');
select is(list_visible_tenants('slotkeeper_owner'), '{club,other}', 'revoke_report_access does not affect the views'' owner');

\ir ../support/teardown.psql
