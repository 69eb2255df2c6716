-- booking.check_in
\ir ../support/setup.psql
select plan(6);

-- The assigned provider checks a party in.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_desk_booking('ana', '2027-03-01 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('provider'));
select is(
  (runs[1].checked_in_at, runs[1].attendance), (get_clock(), 1),
  'check_in records the current time and, by default, the number of guests as attendance'
)
from booking.check_in('club', get_token('provider'), get_booking_id('ana'));
select has_no_violations('the assigned provider checks a party in');

-- A provider who is not assigned to the booking.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_desk_booking('ana', '2027-03-01 10:00');
select throws_code(
  $$ select booking.check_in('club', get_token('provider'), get_booking_id('ana')) $$,
  'not_found', 'check_in rejects a provider who is not assigned to the booking with not_found'
);

-- The provider of a class.
\ir ../support/case.psql
select set_up_club(), add_key('provider');
select from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 12:00', provider_id => get_id('provider'));
select add_desk_booking('ivo', '2027-03-04 12:00', 'clinic');
select lives_ok(
  $$ select booking.check_in('club', get_token('provider'), get_booking_id('ivo')) $$,
  'check_in accepts the provider of a class for a seat in that class'
);

-- A run ends as a no-show.
\ir ../support/case.psql
select set_up_club(game => '{"check_in": true}'), add_desk_booking('ana', '2027-03-01 10:00');
select set_clock('2027-03-01 11:00'), run_due_jobs();
select throws_code(
  $$ select booking.check_in('club', get_token('desk'), get_booking_id('ana')) $$,
  'booking_over', 'check_in rejects a booking that is recorded as a no-show with booking_over'
);
select has_no_violations('a run ends as a no-show');

\ir ../support/teardown.psql
