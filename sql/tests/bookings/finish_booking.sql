-- booking.finish_booking
\ir ../support/setup.psql
select plan(9);

-- Callers who may not finish the booking.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_paid_booking('ana', '2027-03-02 10:00');
select throws_code(
  $$ select booking.finish_booking('club', get_token('provider'), get_booking_id('ana'), override => true) $$,
  'not_found', 'finish_booking rejects a provider who is not assigned to the booking with not_found'
);
select throws_code(
  $$ select booking.finish_booking('club', get_token('ana'), get_booking_id('ana'), override => true) $$,
  'forbidden', 'finish_booking rejects the booking''s customer with forbidden'
);

-- A provider finishes a booking with an unpaid balance.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_paid_booking('ana', '2027-03-02 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('provider'));
select is(
  (booking.finish_booking('club', get_token('provider'), get_booking_id('ana'), override => true)).status, 'confirmed',
  'finish_booking leaves a booking confirmed while its balance is unpaid'
);
select (read_booking('ana')).version as finished_version \gset
select is(
  (booking.finish_booking('club', get_token('desk'), get_booking_id('ana'), override => true)).version, :finished_version,
  'finish_booking does not change the version of a booking that is already finished'
);
select has_no_violations('a provider finishes a booking with an unpaid balance');

-- Staff finish a booking whose balance was paid early.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ana', '2027-03-02 10:00'), pay_balance('ana');
select is((read_booking('ana')).status, 'confirmed', 'a fully paid booking stays confirmed until finish_booking is called');
select is(
  (booking.finish_booking('club', get_token('desk'), get_booking_id('ana'), override => true)).status, 'completed',
  'finish_booking sets a fully paid booking to completed'
);
select has_no_violations('staff finish a booking whose balance was paid early');

-- A booking that starts in nine days.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_paid_booking('ana', '2027-03-10 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('provider'));
select throws_without_changes(
  $$ select booking.finish_booking('club', get_token('provider'), get_booking_id('ana')) $$,
  'booking_not_started', 'finish_booking without override rejects a booking nine days ahead with booking_not_started'
);

\ir ../support/teardown.psql
