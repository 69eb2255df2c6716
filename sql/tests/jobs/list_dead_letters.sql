-- booking_ops.list_dead_letters
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- A job fails 40 times.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(39);
select is_empty($$ select * from booking_ops.list_dead_letters('club') $$, 'list_dead_letters omits a job that will be retried');
select fail_session_job(1);
select results_eq(
  $$ select kind, subject_id, died_at, last_error from booking_ops.list_dead_letters('club') $$,
  $$ values ('sync_session', get_id('amara'), get_clock(), 'Down.') $$,
  'list_dead_letters returns the kind, subject, time and last error of a dead letter'
);

\ir ../support/teardown.psql
