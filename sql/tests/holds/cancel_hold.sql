-- booking.cancel_hold
\ir ../support/setup.psql
select plan(6);

-- An active hold.
\ir ../support/case.psql
select set_up_venue(), add_hold('ivo', '2027-03-02 10:00');
select is(
  (booking.cancel_hold('club', get_token('ivo'), get_id('ivo'))).status, 'cancelled',
  'cancel_hold sets the status of an active hold to cancelled'
);
select is(get_remaining('2027-03-02 10:00'), 1, 'cancel_hold releases the capacity of the hold');
select throws_code(
  $$ select booking.open_checkout('club', get_token('ivo'), get_id('ivo')) $$,
  'hold_cancelled', 'open_checkout rejects a cancelled hold with hold_cancelled'
);
select has_no_violations('cancel_hold');

-- A repeated call.
\ir ../support/case.psql
select set_up_venue(), add_hold('ivo', '2027-03-02 10:00');
select from booking.cancel_hold('club', get_token('ivo'), get_id('ivo'));
select from booking.cancel_hold('club', get_token('ivo'), get_id('ivo'));
select is(
  (select count(*) from stored.events where type = 'hold.cancelled'), 1::bigint,
  'cancel_hold logs one hold.cancelled event when it is called twice'
);

-- A hold that became a booking.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('uma', '2027-03-02 10:00');
select throws_code(
  $$ select booking.cancel_hold('club', get_token('uma'), get_id('uma')) $$,
  'hold_already_booked', 'cancel_hold rejects a paid hold with hold_already_booked'
);

\ir ../support/teardown.psql
