-- booking.get_statement
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(4);

-- A partly refunded card booking, and a booking that was paid with credit and cash.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_paid_booking('card_game', '2027-03-03 09:00', caller => 'ana');
select add_refund('card_game', 1000), add_credit('ana', 5000), add_credit_checkout('cash_game', '2027-03-03 10:00', 'ana');
select from booking.take_payment('club', get_token('owner'), get_booking_id('cash_game'), method => 'cash');
select bag_eq(
  $$ select type || ' ' || amount from booking.get_statement('club', get_token('ana'), get_id('ana')) $$,
  array[
    'booking 10000', 'payment 3000', 'refund 1000', 'credit_grant 5000', 'credit_spend -3000', 'payment 3000', 'booking 10000',
    'payment 7000'
  ],
  'get_statement returns every booking, payment, refund and ledger entry of the customer'
);

-- Callers without access to the customer.
\ir ../support/case.psql
select set_up_venue(), add_key('provider'), add_customer('ana'), add_customer('eve');
select add_paid_booking('guest', '2027-03-04 10:00', email => 'eve@example.com');
select throws_code(
  $$ select booking.get_statement('club', get_token('guest'), get_id('eve')) $$,
  'forbidden', 'get_statement raises forbidden for the token of a hold that has the customer''s email'
);
select throws_code(
  $$ select booking.get_statement('club', get_token('provider'), get_id('eve')) $$,
  'forbidden', 'get_statement raises forbidden for a provider'
);
select throws_code(
  $$ select booking.get_statement('club', get_token('ana'), get_id('eve')) $$,
  'not_found', 'get_statement raises not_found for another customer'
);

\ir ../support/teardown.psql
