-- booking_ops.revoke_reference_access
\ir ../support/setup.psql
select plan(3);
\ir fixtures.psql

-- A role loses the privilege after it has created a foreign key.
\ir ../support/case.psql
reset role;
select booking_ops.grant_reference_access('pgtap_member');
create schema app authorization pgtap_member;
set local role pgtap_member;
create table app.notes (tenant text, id uuid, foreign key (tenant, id) references booking_data.bookings (tenant, id));
reset role;
select booking_ops.revoke_reference_access('pgtap_member');
select throws_ok(
  $$ select booking_ops.revoke_reference_access('slotkeeper_definer') $$,
  '22023', null, 'revoke_reference_access rejects slotkeeper_definer'
);
set local role pgtap_member;
select throws_ok(
  'alter table app.notes add foreign key (tenant, id) references booking_data.customers (tenant, id)',
  '42501', null, 'revoke_reference_access prevents a new foreign key'
);
select throws_ok(
  $$ insert into app.notes values ('club', gen_random_uuid()) $$,
  '23503', null, 'revoke_reference_access leaves an existing foreign key in force'
);

\ir ../support/teardown.psql
