-- booking_ops.refresh_stripe_connection
\ir ../support/setup.psql
select plan(3);
\ir connect_fixtures.psql

-- Before and after onboarding.
\ir ../support/case.psql
select set_up_venue();
select is(booking_ops.refresh_stripe_connection('club'), null, 'refresh_stripe_connection returns null without an account');
select connect_account();
select is(
  run_job(booking_ops.refresh_stripe_connection('club')), 'read', 'refresh_stripe_connection makes the account''s job due'
);

-- The account's reconcile job is also due.
\ir ../support/case.psql
select set_up_venue(), connect_account(), advance_clock('20 minutes');
select booking_ops.refresh_stripe_connection('club') as subject_id \gset
select array(select kind from booking_ops.claim_job('club', :'subject_id')) as first_kinds \gset
select is(
  :'first_kinds'::text[] || array(select kind from booking_ops.claim_job('club', :'subject_id')), '{sync_account}',
  'the subject id from refresh_stripe_connection claims only sync_account'
);

\ir ../support/teardown.psql
