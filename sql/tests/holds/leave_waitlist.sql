-- booking.leave_waitlist
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- The first of two entries leaves.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'),
  add_waitlist_entry('theo', '2027-03-02 10:00');
select is(
  (booking.leave_waitlist('club', get_token('uma'), get_id('uma'))).status,
  'left', 'leave_waitlist sets the status of a waiting entry to left'
);
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select is(
  array[(read_waitlist_entry('uma')).status, (read_waitlist_entry('theo')).status],
  '{left,offered}', 'a released seat skips an entry that has left the waitlist'
);

\ir ../support/teardown.psql
