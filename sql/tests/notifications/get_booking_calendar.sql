-- booking.get_booking_calendar
\ir ../support/setup.psql
select plan(2);

-- A booking that is confirmed and then cancelled.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ivo', '2027-03-02 10:00');
select is(
  (starts_at, ends_at, cancelled), (timestamptz '2027-03-02 10:00', timestamptz '2027-03-02 11:00', false),
  'get_booking_calendar returns one entry with the booking''s start and end'
) from unnest((booking.get_booking_calendar('club', get_token('ivo'), get_booking_id('ivo'))).entries);
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select ok(
  (booking.get_booking_calendar('club', get_token('ivo'), get_booking_id('ivo'))).entries[1].cancelled,
  'get_booking_calendar sets cancelled for a cancelled booking'
);

\ir ../support/teardown.psql
