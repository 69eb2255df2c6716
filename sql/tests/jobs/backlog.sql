-- booking_ops.backlog
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- A job that has been due for 5 seconds.
\ir ../support/case.psql
select set_up_session_job();
delete from stored.jobs where kind <> 'sync_session';
select advance_clock('5 seconds');
select results_eq(
  $$ select jobs_due::integer, oldest_job_seconds::integer from booking_ops.backlog() where tenant = 'club' $$,
  'values (1, 5)', 'backlog returns the number of due jobs and the age of the oldest'
);

-- A dead letter.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(40);
select results_eq(
  $$ select dead_letters::integer, open_alerts::integer from booking_ops.backlog() where tenant = 'club' $$,
  'values (1, 1)', 'backlog counts dead letters and open alerts'
);

\ir ../support/teardown.psql
