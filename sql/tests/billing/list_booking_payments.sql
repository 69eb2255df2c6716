-- booking.list_booking_payments
\ir ../support/setup.psql
select plan(2);

-- A booking with a deposit and a balance, beside another booking.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), pay_balance('ana');
select add_paid_booking('ben', '2027-03-02 11:00');
select is(
  array(select purpose || ' ' || amount from booking.list_booking_payments('club', get_token('owner'), get_booking_id('ana'))),
  '{deposit 3000,balance 7000}', 'list_booking_payments returns only that booking''s payments, oldest first'
);
select throws_code(
  $$ select booking.list_booking_payments('club', get_token('ana'), get_booking_id('ana')) $$,
  'forbidden', 'list_booking_payments raises forbidden for a hold token'
);

\ir ../support/teardown.psql
