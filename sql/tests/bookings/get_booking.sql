-- booking.get_booking
\ir ../support/setup.psql
select plan(2);

-- A booking with a paid deposit, and another customer.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), add_customer('ben');
select results_eq(
  $$ select status, starts_at, paid, due from booking.get_booking('club', get_token('ana'), get_booking_id('ana')) $$,
  $$ values ('confirmed', timestamptz '2027-03-02 10:00', 3000::bigint, 7000::bigint) $$,
  'get_booking returns the status, start and amounts for the token of the booking''s hold'
);
select throws_code(
  $$ select booking.get_booking('club', get_token('ben'), get_booking_id('ana')) $$,
  'not_found', 'get_booking rejects another customer with not_found'
);

\ir ../support/teardown.psql
