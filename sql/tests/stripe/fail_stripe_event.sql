-- booking_ops.fail_stripe_event
\ir ../support/setup.psql
select plan(3);

-- A stored event that the server could not apply.
\ir ../support/case.psql
select set_up_venue(), add_hold('noor', '2027-03-02 11:00'), start_checkout('noor');
select register_name(
  'event',
  booking_ops.receive_stripe_event(
    'club', 'main', build_stripe_event('evt_1', 'checkout.session.completed', build_stripe_session('noor', 'complete'))
  )
);
select booking_ops.fail_stripe_event('club', get_id('event'), reason => 'Lock timeout.');
select is(
  (select last_error from stored.stripe_events), 'Lock timeout.', 'fail_stripe_event stores reason as the event''s last_error'
);
select advance_clock('30 seconds'), run_due_jobs();
select is((read_hold('noor')).status, 'booked', 'the worker applies an event 30 seconds after fail_stripe_event');
select has_no_violations('the worker applies a failed event');

\ir ../support/teardown.psql
