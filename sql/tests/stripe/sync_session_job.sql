-- The sync_session job, which creates, polls and expires an order's Checkout Sessions.
\ir ../support/setup.psql
select plan(31);

-- Creates a hold and checks it out, which queues the job. It does not run the job.
create function add_opening_checkout(name text) returns void language sql as $$
  select add_hold(name, '2027-03-05 10:00');
  select null::void from booking.open_checkout('club', get_token(name), get_id(name))
$$;

-- Creates a hold with an open Checkout Session, and cancels the hold.
create function add_cancelled_checkout(name text) returns void language sql as $$
  select add_opening_checkout(name), open_session(name);
  select null::void from booking.cancel_hold('club', get_token(name), get_id(name))
$$;

-- Stripe rejects the create request.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(400)), 'create', 'the sync_session job does not repeat a create request after HTTP 400'
);
select is(
  (read_hold('ana')).expires_at, '2027-03-01 09:10', 'the sync_session job restores the hold''s original expiry after HTTP 400'
);
select has_no_violations('Stripe rejects a Checkout Session');

-- Stripe rejects the API key.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(401)) || ', ' || (get_latest_payment('ana')).status, 'create, cancelled',
  'the sync_session job cancels the payment after HTTP 401'
);

-- Stripe applies a rate limit.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(429)) || ', ' || (get_latest_payment('ana')).status, 'create, pending',
  'the sync_session job leaves the payment pending after HTTP 429'
);

-- A server error, after which Stripe has no session.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(500), build_list_response()) || ', ' || (get_latest_payment('ana')).status,
  'create find, cancelled', 'the sync_session job cancels the payment after HTTP 500 if Stripe lists no session'
);
select has_no_violations('a server error from Stripe');

-- A timeout and then a server error, after which Stripe has the session.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select is(run_job(get_id('ana'), build_response(null)), 'create', 'the sync_session job stops after a create request times out');
select get_last_request() as first_request, advance_clock('1 second') \gset
select is(
  run_job(
    get_id('ana'), build_response(500),
    build_response(200, jsonb_build_object('data', array[build_stripe_session('ana', 'open')]))
  ),
  'create find', 'the sync_session job searches for the session after HTTP 500'
);
select is(
  (select count(*) from stripe_requests where request = :'first_request'), 2::bigint,
  'the sync_session job repeats an identical request after a timeout'
);
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('ana'))).status, 'open',
  'the sync_session job stores the session that its search returns'
);
select has_no_violations('a session is recovered');

-- A paid session whose event never arrives.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana'), open_session('ana'), advance_clock('57 minutes');
select is(
  run_job(get_id('ana'), build_response(200, build_stripe_session('ana', 'complete'))), 'fetch',
  'the sync_session job fetches the session before the hold expires'
);
select is((read_hold('ana')).status, 'booked', 'the sync_session job books the hold of a fetched session that is paid');
select has_no_violations('a fetched session books its hold');

-- A hold that is cancelled before the job runs.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana');
select from booking.cancel_hold('club', get_token('ana'), get_id('ana'));
select is(run_job(get_id('ana')), '', 'the sync_session job creates no session for a cancelled hold');

-- A hold that is cancelled while its session is open.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(200, build_stripe_session('ana', 'expired'))), 'expire',
  'the sync_session job expires the session of a cancelled hold'
);
select is((get_latest_payment('ana')).status, 'cancelled', 'the sync_session job cancels the payment of an expired session');
select has_no_violations('a session is expired');

-- A cancelled hold whose session was paid first.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_checkout('ana');
select is(
  run_job(get_id('ana'), build_response(400), build_response(200, build_stripe_session('ana', 'complete'))), 'expire fetch',
  'the sync_session job fetches a session that Stripe does not expire'
);
select is(format_refunds('ana'), 'stripe 3000', 'the sync_session job refunds a paid session of a cancelled hold');
select has_no_violations('the session of a cancelled hold is paid');

-- Cancelled holds whose sessions Stripe has not expired.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_checkout('ana'), add_cancelled_checkout('ben');
select run_job(get_id('ana'), build_response(503));
select is(
  (get_latest_payment('ana')).status, 'pending', 'the sync_session job leaves the payment pending when expire returns HTTP 503'
);
select run_job(get_id('ben'), build_response(400), build_response(200, build_stripe_session('ben', 'open')));
select is(
  (get_latest_payment('ben')).status, 'pending',
  'the sync_session job leaves the payment pending while Stripe reports the session open'
);
select has_no_violations('Stripe fails to expire a session');

-- A new Stripe account starts while a session is open on the old one.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana'), open_session('ana');
select build_stripe_session('ana', 'expired') as old_session \gset
select booking_ops.put_stripe_account('club', 'next', 'resealed', 'two', livemode => false, starts_at => get_clock());
select from booking.open_checkout('club', get_token('ana'), get_id('ana'));
select is(
  run_job(get_id('ana'), build_response(200, :'old_session'), build_response(200, build_stripe_session('ana', 'open'))),
  'expire create', 'the sync_session job expires the session on the old account before it creates another'
);
select is(
  get_last_request() ->> 'secrets', 'resealed', 'the sync_session job creates the new session with the new account''s secrets'
);
select has_no_violations('a session moves to a new account');

-- A new Stripe account starts, and the session on the old one was paid.
\ir ../support/case.psql
select set_up_venue(), add_opening_checkout('ana'), open_session('ana');
select build_stripe_session('ana', 'complete') as old_session \gset
select booking_ops.put_stripe_account('club', 'next', 'resealed', 'two', livemode => false, starts_at => get_clock());
select from booking.open_checkout('club', get_token('ana'), get_id('ana'));
select is(
  run_job(get_id('ana'), build_response(400), build_response(200, :'old_session')), 'expire fetch',
  'the sync_session job creates no session when the one on the old account was paid'
);
select is((read_hold('ana')).status, 'booked', 'the sync_session job books a hold that was paid on the old account');
select has_no_violations('a payment on the old account');

\ir ../support/teardown.psql
