-- booking.take_payment: recording the balance of a booking at the desk.
\ir ../support/setup.psql
select plan(13);

-- Rejected requests. The balance is USD 70.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ana', '2027-03-02 10:00');
select throws_code(
  $$ select booking.take_payment('club', get_token('ana'), get_booking_id('ana'), 'cash') $$,
  'forbidden', 'take_payment rejects a customer with forbidden'
);
select throws_field(
  $$ select booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'cash', amount => 7001) $$,
  'amount', 'take_payment rejects an amount above the balance'
);
select throws_field(
  $$ select booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'credit') $$,
  'method', 'take_payment rejects a method other than cash or terminal'
);

-- A customer pays the balance both at the desk and through an open Checkout Session.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ana', '2027-03-02 10:00');
select from booking.open_balance_checkout('club', get_token('ana'), get_booking_id('ana'));
select open_session('ana');
select (get_latest_payment('ana')).session_id \gset
select is(
  (booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'cash', amount => 6970)).due, 30::bigint,
  'take_payment accepts part of the balance'
);
select is(
  (booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'terminal')).due, 0::bigint,
  'take_payment records the remaining balance by default'
);
select throws_code(
  $$ select booking.take_payment('club', get_token('desk'), get_booking_id('ana'), 'cash') $$,
  'nothing_due', 'take_payment rejects a fully paid booking with nothing_due'
);
select advance_clock('1 second');
select from booking_ops.confirm_deposit(
  'club', account => 'main', session_id => :'session_id', payment_intent => 'pi', amount => 7000, currency => 'usd'
);
select is(
  (paid - refunded, due), (10000::bigint, 0::bigint),
  'a Checkout Session that is paid after take_payment leaves the net amount paid equal to the total'
)
from read_booking('ana');
select is(format_refunds('ana'), 'stripe 7000', 'a Checkout Session that is paid after take_payment is refunded through Stripe');
select has_no_violations('a customer pays the balance both at the desk and through an open Checkout Session');

-- Two managers take part of the total with the same version.
\ir ../support/case.psql
select set_up_club(), add_key('manager'), add_desk_booking('leif', '2027-03-01 17:00', payment => 'later');
select is(
  (booking.take_payment('club', get_token('desk'), get_booking_id('leif'), 'cash', amount => 4000, version => 1)).due,
  6000::bigint, 'take_payment accepts part of the total of a booking that was confirmed with payment later'
);
select throws_without_changes(
  $$ select booking.take_payment('club', get_token('manager'), get_booking_id('leif'), 'cash', amount => 4000, version => 1) $$,
  'version_conflict', 'take_payment rejects a stale version with version_conflict, and changes nothing'
);
select throws_field(
  $$ select booking.take_payment('club', get_token('desk'), get_booking_id('leif'), 'cash', amount => 6001) $$,
  'amount', 'take_payment rejects an amount above what remains after a partial payment'
);
select has_no_violations('two managers take part of the total with the same version');

\ir ../support/teardown.psql
