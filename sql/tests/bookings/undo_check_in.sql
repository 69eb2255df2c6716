-- booking.undo_check_in
\ir ../support/setup.psql
select plan(3);

-- A provider undoes a check-in.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_paid_booking('ana', '2027-03-10 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('kai'));
select from booking.check_in('club', get_token('kai'), get_booking_id('ana'));
select is(
  (runs[1].checked_in_at, runs[1].attendance), (null::timestamptz, null::integer),
  'undo_check_in clears checked_in_at and attendance'
)
from booking.undo_check_in('club', get_token('kai'), get_booking_id('ana'));
select has_no_violations('a provider undoes a check-in');

-- A finished booking.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-01 10:00');
select from booking.check_in('club', get_token('desk'), get_booking_id('ana'));
select from booking.finish_booking('club', get_token('desk'), get_booking_id('ana'));
select throws_code(
  $$ select booking.undo_check_in('club', get_token('desk'), get_booking_id('ana')) $$,
  'booking_over', 'undo_check_in rejects a finished booking with booking_over'
);

\ir ../support/teardown.psql
