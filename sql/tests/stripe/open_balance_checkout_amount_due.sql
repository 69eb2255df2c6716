-- booking.open_balance_checkout: balances that Stripe cannot collect.
\ir ../support/setup.psql
select plan(2);

-- A fully paid booking.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), pay_balance('ana');
select throws_code(
  $$ select booking.open_balance_checkout('club', get_token('owner'), get_booking_id('ana')) $$,
  'nothing_due', 'open_balance_checkout rejects a fully paid booking with nothing_due'
);

-- A balance of 30 cents.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ana', '2027-03-02 10:00');
select from booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'cash', amount => 6970);
select throws_code(
  $$ select booking.open_balance_checkout('club', get_token('ana'), get_booking_id('ana')) $$,
  'amount_out_of_range', 'open_balance_checkout rejects a balance below Stripe''s minimum with amount_out_of_range'
);

\ir ../support/teardown.psql
