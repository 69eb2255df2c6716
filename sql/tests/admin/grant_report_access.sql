-- booking_ops.grant_report_access
\ir ../support/setup.psql
select plan(21);
\ir fixtures.psql

-- One call gives a role its tenant.
\ir ../support/case.psql
select set_up_two_tenants();
set local role slotkeeper_owner;
select booking_ops.grant_report_access('pgtap analyst', 'club'), booking_ops.grant_report_access('pgtap analyst', 'club');
reset role;
select is(list_visible_tenants('pgtap analyst'), '{club}', 'grant_report_access, called twice, shows the role one tenant');
select is(list_visible_tenants('pgtap_member'), '{club}', 'grant_report_access applies to a member of the role');
select is(list_visible_tenants('slotkeeper_owner'), '{club,other}', 'slotkeeper_owner reads every tenant without a grant');
select booking_ops.grant_report_access('pgtap_member', 'other');
select is(list_visible_tenants('pgtap_member'), '{club,other}', 'a role reads its own tenants and those that it inherits');
select is(list_visible_tenants('pgtap analyst'), '{club}', 'a role does not read the tenants of its members');
alter role pgtap_member noinherit;
revoke "pgtap analyst" from pgtap_member;
grant "pgtap analyst" to pgtap_member;
select is(list_visible_tenants('pgtap_member'), '{other}', 'a NOINHERIT member does not read the tenants of its group');

-- Invalid arguments.
\ir ../support/case.psql
select set_up_two_tenants();
reset role;
select throws_ok(
  $$ select booking_ops.grant_report_access('public', 'club') $$,
  '42704', $$role_name 'public' is not a database role$$, 'grant_report_access rejects PUBLIC'
);
select throws_ok(
  $$ select booking_ops.grant_report_access(null, 'club') $$,
  '42704', 'role_name NULL is not a database role', 'grant_report_access rejects a null role_name'
);
select throws_ok(
  $$ select booking_ops.grant_report_access('pgtap_member', 'future') $$,
  '42704', $$tenant 'future' does not exist in this database$$, 'grant_report_access rejects an unknown tenant'
);
update booking_data.tenants set paused = true, moved_to = 'big' where tenant = 'other';
select throws_ok(
  $$ select booking_ops.grant_report_access('pgtap_member', 'other') $$,
  '42704', $$tenant 'other' has moved to the database named big$$, 'grant_report_access rejects a tenant that has moved'
);

-- Callers that are not administrators.
\ir ../support/case.psql
select set_up_two_tenants();
select throws_ok(
  format('select booking_ops.%s', call), '42501', format('permission denied for function %s', split_part(call, '(', 1)),
  format('slotkeeper_server cannot call %s', call)
)
from (values
  ($$grant_report_access('slotkeeper_server', 'club')$$), ($$revoke_report_access('pgtap_member', 'club')$$),
  ('list_report_access()'), ($$grant_reference_access('pgtap_member')$$), ($$revoke_reference_access('pgtap_member')$$)
) calls (call);
reset role;
grant usage on schema booking_ops, booking_core to pgtap_member;
grant execute on all functions in schema booking_ops, booking_core to pgtap_member;
grant pg_read_all_data, pg_write_all_data to pgtap_member;
select throws_ok(
  $$ set local role pgtap_member; select booking_ops.grant_report_access('pgtap_member', 'club') $$,
  '42501', 'role pgtap_member is not a Slotkeeper administrator', 'grant_report_access rejects a role that was granted EXECUTE'
);
select throws_like(
  $$ set local role pgtap_member; insert into booking_core.report_grants values ('club', 'pgtap_member', 'pgtap_member') $$,
  '%violates row-level security%', 'a member of pg_write_all_data cannot insert a grant'
);

-- A role's name is reused.
\ir ../support/case.psql
select set_up_two_tenants();
reset role;
select booking_ops.grant_report_access('pgtap_member', 'club');
drop owned by pgtap_member;
drop role pgtap_member;
create role pgtap_member in role pg_read_all_data;
select throws_like(
  $$ select list_visible_tenants('pgtap_member') $$, '%grant_report_access%', 'a new role does not get a dropped role''s grant'
);

-- A role's OID is reused, as after the restore of a dump that has a dropped role's grant.
\ir ../support/case.psql
select set_up_two_tenants();
reset role;
select booking_ops.grant_report_access('pgtap_member', 'club');
insert into booking_core.report_grants values ('other', 'pgtap_member', 'dropped_role');
select is(list_visible_tenants('pgtap_member'), '{club}', 'a role does not get the grant of another role with the same OID');

-- A tenant's code is reused.
\ir ../support/case.psql
reset role;
select from booking_ops.apply_venue(build_venue());
select booking_ops.grant_report_access('pgtap_member', 'club');
select lives_ok('select delete_tenants()', 'a grant does not prevent the deletion of its tenant');
select from booking_ops.apply_venue(build_venue());
select throws_like(
  $$ select list_visible_tenants('pgtap_member') $$, '%grant_report_access%', 'a new tenant does not get a deleted one''s grant'
);

\ir ../support/teardown.psql
