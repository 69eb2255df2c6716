-- booking_ops.claim_job
\ir ../support/setup.psql
select plan(5);
\ir fixtures.psql

-- A lease runs out.
\ir ../support/case.psql
select set_up_session_job();
select lease as first_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select advance_clock('119 seconds');
select is_empty(
  $$ select * from booking_ops.claim_job('club', subject_id => get_id('amara')) $$,
  'claim_job does not return a job that was leased 119 seconds ago'
);
select advance_clock('1 second');
select lease as second_lease from booking_ops.claim_job('club', subject_id => get_id('amara')) \gset
select isnt(:'second_lease'::uuid, :'first_lease', 'claim_job returns the job under a new lease after 120 seconds');

-- A worker is lost on each of 40 attempts.
\ir ../support/case.psql
select set_up_session_job();
do $$
begin
  for attempt in 1..40 loop
    perform booking_ops.claim_job('club', subject_id => get_id('amara'));
    perform advance_clock('2 minutes');
  end loop;
end $$;
select is_empty(
  $$ select * from booking_ops.claim_job('club', subject_id => get_id('amara')) $$,
  'claim_job does not return a job whose lease has expired 40 times'
);
select is(
  ((read_session_job()).died_at, list_alert_kinds()),
  (get_clock(), '{job_dead}'::text[]), 'claim_job makes a job whose lease has expired 40 times a dead letter, with an alert'
);

-- A dead letter.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(40), advance_clock('1 day');
select is_empty(
  $$ select * from booking_ops.claim_job('club', subject_id => get_id('amara')) $$, 'claim_job does not return a dead letter'
);

\ir ../support/teardown.psql
