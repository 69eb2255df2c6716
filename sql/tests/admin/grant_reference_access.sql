-- booking_ops.grant_reference_access
\ir ../support/setup.psql
select plan(7);
\ir fixtures.psql

-- A role creates a table with both foreign keys.
\ir ../support/case.psql
select set_up_two_tenants();
select id as booking_id, customer_id from read_booking('uma') \gset
set local role slotkeeper_owner;
select booking_ops.grant_reference_access('pgtap_member');
reset role;
create schema app authorization pgtap_member;
set local role pgtap_member;
create table app.notes (
  tenant text, booking_id uuid, customer_id uuid,
  foreign key (tenant, booking_id) references booking_data.bookings (tenant, id),
  foreign key (tenant, customer_id) references booking_data.customers (tenant, id) on delete cascade
);
select lives_ok(
  format($$ insert into app.notes values ('club', %L, %L) $$, :'booking_id', :'customer_id'),
  'a foreign key accepts a booking and a customer of the tenant'
);
select throws_ok(
  format($$ insert into app.notes values ('other', %L, null) $$, :'booking_id'),
  '23503', null, 'a foreign key rejects a booking of another tenant'
);
select throws_ok('select id from booking_data.customers', '42501', null, 'grant_reference_access does not grant SELECT');
select throws_ok(
  'create table app.x (tenant text, id uuid, foreign key (tenant, id) references booking_data.holds)',
  '42501', null, 'grant_reference_access does not allow a foreign key to another table'
);
set local role slotkeeper_server;
select from booking.move_booking('club', get_token('owner'), :'booking_id', starts_at => '2027-03-02 12:00');
select from booking.cancel_booking('club', get_token('owner'), :'booking_id');
select from booking.erase_customer('club', get_token('owner'), :'customer_id');
reset role;
select results_eq(
  $$ select b.status, c.name
     from app.notes n
     join booking_report.bookings b on (b.tenant, b.id) = (n.tenant, n.booking_id)
     join booking_report.customers c on (c.tenant, c.id) = (n.tenant, n.customer_id) $$,
  $$ values ('cancelled', 'Erased') $$, 'a referencing row survives a move, a cancellation and an erasure'
);

-- Invalid arguments.
\ir ../support/case.psql
reset role;
select throws_ok(
  $$ select booking_ops.grant_reference_access('nobody') $$, '42704', null, 'grant_reference_access rejects an unknown role'
);
select throws_ok(
  $$ select booking_ops.grant_reference_access('slotkeeper_server') $$,
  '22023', null, 'grant_reference_access rejects slotkeeper_server'
);

\ir ../support/teardown.psql
