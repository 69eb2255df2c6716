-- booking_ops.retry_dead_letters
\ir ../support/setup.psql
select plan(4);
\ir fixtures.psql

-- One dead letter.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(40);
select throws_code(
  $$ select booking_ops.retry_dead_letters('club', kind => 'sync_payment') $$,
  'not_found', 'retry_dead_letters raises not_found when no dead letter has the kind'
);
select is(booking_ops.retry_dead_letters('club'), 1, 'retry_dead_letters returns the number of jobs that it enqueued');
select isnt_empty(
  $$ select * from booking_ops.claim_job('club', subject_id => get_id('amara')) $$, 'retry_dead_letters makes the job due'
);
select is(list_alert_kinds(), '{}', 'retry_dead_letters resolves the job_dead alert');

\ir ../support/teardown.psql
