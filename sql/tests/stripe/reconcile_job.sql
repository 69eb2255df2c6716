-- The reconcile job, which reads a Stripe account's event log to recover missed webhook events.
\ir ../support/setup.psql
select plan(12);

-- Advances the clock by duration and runs the job against an empty event log. Returns the names of its steps.
create function run_reconcile_job_after(duration interval) returns text language sql as $$
  select advance_clock(duration);
  select run_job((select id from stored.stripe_accounts), build_list_response())
$$;

-- A failed read.
\ir ../support/case.psql
select set_up_venue(), add_hold('noor', '2027-03-02 10:00'), start_checkout('noor'), advance_clock('15 minutes');
select is(
  run_job((select id from stored.stripe_accounts), build_response(429)), 'events', 'the reconcile job stops after HTTP 429'
);
select is(
  (select reconciled_at from stored.stripe_accounts), '2027-03-01 09:00',
  'the reconcile job does not advance reconciled_at after a failed read'
);

-- A missed event, in a log of two pages.
\ir ../support/case.psql
select set_up_venue(), add_hold('noor', '2027-03-02 10:00'), start_checkout('noor'), advance_clock('15 minutes');
select convert_from(
  build_stripe_event('evt_1', 'checkout.session.completed', build_stripe_session('noor', 'complete')), 'UTF8'
) as event \gset
select is(
  run_job(
    (select id from stored.stripe_accounts),
    build_response(200, jsonb_build_object('has_more', true, 'data', array[:'event'::jsonb])), build_list_response()
  ),
  'events events', 'the reconcile job reads every page of the event log'
);
select is(
  get_last_request() #>> '{params,starting_after}', 'evt_1',
  'the reconcile job requests each page after the last event of the previous page'
);
select run_job((select id from stored.stripe_events));
select is((read_hold('noor')).status, 'booked', 'an event that the reconcile job recovers books its hold');
select is(
  (select run_at from stored.jobs where kind = 'reconcile'), get_clock() + '15 minutes',
  'the reconcile job schedules its next run in 15 minutes'
);
select has_no_violations('a missed event is recovered');

-- The polling interval.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('noor', '2027-03-02 10:00');
select is(run_reconcile_job_after('23 hours'), 'events', 'the reconcile job reads the log within 24 hours of a payment');
select is(
  run_reconcile_job_after('15 minutes'), 'events', 'the reconcile job reads the log every 15 minutes within 24 hours of a payment'
);
select is(run_reconcile_job_after('2 hours'), '', 'the reconcile job skips the read for an account with no payment in 24 hours');
select is(run_reconcile_job_after('4 hours'), 'events', 'the reconcile job reads the log of an idle account after 6 hours');
select add_hold('ben', '2027-03-04 10:00'), start_checkout('ben');
select is(run_reconcile_job_after('15 minutes'), 'events', 'the reconcile job reads the log again once a Checkout Session opens');

\ir ../support/teardown.psql
