-- The advance_runs job, which updates the status of each run as time passes.
\ir ../support/setup.psql
select plan(5);

-- The run of a checked-in booking ends.
\ir ../support/case.psql
select set_up_club(game => '{"check_in": true}'), add_desk_booking('ivo', '2027-03-01 09:10', minutes => 40, override => true);
select from booking.check_in('club', get_token('desk'), get_booking_id('ivo'));
select set_clock('2027-03-01 10:05'), run_due_jobs();
select is(
  (runs[1].status, runs[1].attendance), ('completed'::text, 1),
  'the advance_runs job completes a checked-in run after its end'
)
from read_booking('ivo');
select has_no_violations('the run of a checked-in booking ends');

-- A run ends without a check-in.
\ir ../support/case.psql
select set_up_club(game => '{"check_in": true, "no_show_credit_percent": 50}'), add_desk_booking('ana', '2027-03-01 10:00');
select set_clock('2027-03-01 10:05'), run_due_jobs();
select is((read_booking('ana')).runs[1].status, 'in_progress', 'the advance_runs job sets a run to in_progress after its start');
select set_clock('2027-03-01 11:00'), run_due_jobs(), advance_clock('1 hour'), run_due_jobs();
select is(
  (runs[1].status, (booking.get_credit('club', get_token('desk'), customer_id)).money), ('no_show'::text, 5000::bigint),
  'the advance_runs job records a no-show, and grants no_show_credit_percent once'
)
from read_booking('ana');
select has_no_violations('a run ends without a check-in');

\ir ../support/teardown.psql
