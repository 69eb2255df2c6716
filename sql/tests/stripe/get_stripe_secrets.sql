-- booking_ops.get_stripe_secrets
\ir ../support/setup.psql
select plan(2);

-- Two accounts.
\ir ../support/case.psql
select set_up_venue();
select booking_ops.put_stripe_account('club', 'next', 'resealed', 'two', livemode => false, starts_at => get_clock());
select is(
  booking_ops.get_stripe_secrets('club', account => 'main'), 'sealed',
  'get_stripe_secrets returns an account''s own secrets after another account starts'
);
select throws_code(
  $$ select booking_ops.get_stripe_secrets('club', account => 'unknown') $$,
  'not_found', 'get_stripe_secrets raises not_found for an unknown account'
);

\ir ../support/teardown.psql
