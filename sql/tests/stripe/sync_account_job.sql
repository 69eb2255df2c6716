-- The sync_account job
\ir ../support/setup.psql
select plan(7);
\ir connect_fixtures.psql

-- An active account that Stripe restricts, and then reinstates.
\ir ../support/case.psql
select set_up_venue(), connect_account(), add_hold('ana', '2027-03-02 10:00');
select sync_account(build_account_response('restricted'));
select throws_code(
  $$ select booking.open_checkout('club', get_token('ana'), get_id('ana')) $$,
  'stripe_account_unavailable', 'open_checkout rejects a restricted account, and does not use the earlier account'
);
select results_eq(
  $$ select kind from stored.alerts where resolved_at is null $$, array['account_restricted'],
  'the sync_account job opens account_restricted'
);
select sync_account(build_account_response('active'));
select is_empty(
  $$ select from stored.alerts where resolved_at is null $$, 'the sync_account job resolves the alert of an active account'
);

-- An account that the platform cannot read, with an open Checkout Session.
\ir ../support/case.psql
select set_up_venue(), connect_account(), add_hold('ana', '2027-03-02 10:00');
select start_checkout('ana');
select sync_account(build_response(403), build_response(403));
select is((read_connection()).status, 'active', 'the sync_account job keeps the status if the key lacks a permission');
select sync_account(build_response(403), build_response(403, '{"error": {"code": "account_invalid"}}'));
select is((read_connection()).status, 'disconnected', 'the sync_account job disconnects an account after account_invalid');
select run_job(get_id('ana'));
select is((get_latest_payment('ana')).status, 'cancelled', 'the sync_session job cancels a payment on a disconnected account');

-- A test account after the operator switches to a live key.
\ir ../support/case.psql
select set_up_venue(), connect_account();
select sync_account(build_response(404) || '{"platform": {"livemode": true}}');
select is((read_connection()).status, 'disconnected', 'the sync_account job disconnects a test account of a live platform');

\ir ../support/teardown.psql
