-- booking.undo_finish
\ir ../support/setup.psql
select plan(4);

-- A provider undoes a finish.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_paid_booking('ana', '2027-03-10 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('kai'));
select from booking.check_in('club', get_token('kai'), get_booking_id('ana'));
select from booking.finish_booking('club', get_token('kai'), get_booking_id('ana'), override => true);
select is(
  (status, finished_at, runs[1].status), ('confirmed'::text, null::timestamptz, 'scheduled'::text),
  'undo_finish clears finished_at, and sets the run back to scheduled'
)
from booking.undo_finish('club', get_token('kai'), get_booking_id('ana'));
select is(
  (runs[1].checked_in_at, runs[1].attendance), (null::timestamptz, null::integer),
  'undo_check_in clears the attendance after undo_finish'
)
from booking.undo_check_in('club', get_token('kai'), get_booking_id('ana'));
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-11 10:00')).starts_at, '2027-03-11 10:00',
  'move_booking accepts a booking after undo_finish'
);
select has_no_violations('a provider undoes a finish');

\ir ../support/teardown.psql
