-- booking_ops.advance_job
\ir ../support/setup.psql
select plan(8);
\ir fixtures.psql

-- A second worker takes over an expired lease.
\ir ../support/case.psql
select set_up_session_job();
select lease as first_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select advance_clock('2 minutes');
select lease as second_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select is(
  booking_ops.advance_job('club', 'sync_session', get_id('amara'), :'first_lease'),
  null, 'advance_job returns no request to a worker whose lease was taken over'
);
select is(
  booking_ops.advance_job('club', 'sync_session', get_id('amara'), :'second_lease',
    answer => build_response(200, build_stripe_session('amara', 'open'))
      || jsonb_build_object('step', 'create ' || (get_latest_payment('amara')).id)
  ),
  null, 'advance_job returns null when the response completes the step'
);
select is(session_id, 'cs_' || id, 'advance_job applies the response of the worker that holds the lease')
from get_latest_payment('amara');

-- The job is enqueued again during a run that would have ended it.
\ir ../support/case.psql
select set_up_session_job(), open_session('amara'), set_clock((read_session_job()).run_at);
select lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select from booking.cancel_hold('club', get_token('amara'), get_id('amara'));
select is_empty(
  $$ select * from booking_ops.claim_job('club', subject_id => get_id('amara')) $$,
  'enqueuing a leased job again does not release its lease'
);
select from booking_ops.advance_job('club', 'sync_session', get_id('amara'), :'lease',
  answer => build_response(200, build_stripe_session('amara', 'expired'))
    || jsonb_build_object('step', 'fetch ' || (get_latest_payment('amara')).id)
);
select is(
  (read_session_job()).run_at, get_clock(), 'advance_job makes a finished job due again if it was enqueued during its run'
);
select run_due_jobs();
select is((read_session_job()).kind, null, 'advance_job deletes a finished job');

-- A dead letter is enqueued again.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(40), advance_clock('1 day');
select from booking.cancel_hold('club', get_token('amara'), get_id('amara'));
select is(list_alert_kinds(), '{job_dead}', 'the job_dead alert stays open when its job is enqueued again');
select run_job(get_id('amara'));
select is(
  ((read_session_job()).kind, list_alert_kinds()),
  (null::text, '{}'::text[]), 'advance_job resolves the job_dead alert when the job succeeds'
);

\ir ../support/teardown.psql
