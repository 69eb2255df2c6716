-- booking_ops.fail_job
\ir ../support/setup.psql
select plan(6);
\ir fixtures.psql

-- A worker whose lease was taken over.
\ir ../support/case.psql
select set_up_session_job();
select lease as first_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select advance_clock('2 minutes');
select lease as second_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select from booking_ops.fail_job('club', 'sync_session', get_id('amara'), :'first_lease', reason => 'Down.');
select is((read_session_job()).lease, :'second_lease', 'fail_job with a superseded lease leaves the current lease in place');

-- 40 consecutive failures.
\ir ../support/case.psql
select set_up_session_job();
select is(
  fail_session_job(14),
  '{1,2,4,8,16,32,64,128,256,512,1024,2048,3600,3600}', 'fail_job doubles the retry delay up to 3600 seconds'
);
select fail_session_job(25);
select is((kind, died_at), ('sync_session'::text, null::timestamptz), 'fail_job keeps retrying a job after 39 failures')
from read_session_job();
select fail_session_job(1);
select is(
  (died_at, last_error), (get_clock(), 'Down.'::text), 'fail_job makes a job a dead letter, with its reason, on the 40th failure'
)
from read_session_job();

-- The job is enqueued again during its 40th attempt.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(39), set_clock((read_session_job()).run_at);
select lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select from booking.cancel_hold('club', get_token('amara'), get_id('amara'));
select from booking_ops.fail_job('club', 'sync_session', get_id('amara'), :'lease', reason => 'Down.');
select is(
  (kind, died_at),
  ('sync_session'::text, null::timestamptz), 'fail_job keeps retrying a job that was enqueued during its last attempt'
)
from read_session_job();

-- A periodic job fails for the 100th time.
\ir ../support/case.psql
select set_up_venue(), run_due_jobs(), advance_clock('1 hour');
update stored.jobs set attempts = 99 where periodic;
select booking_ops.fail_job('club', kind, subject_id, lease, reason => 'Down.') from booking_ops.claim_job('club');
select results_eq(
  $$ select died_at is null from stored.jobs where attempts = 100 $$,
  array[true], 'fail_job never makes a periodic job a dead letter'
);

\ir ../support/teardown.psql
