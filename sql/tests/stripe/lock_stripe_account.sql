-- booking_ops.lock_stripe_account
\ir ../support/setup.psql
select plan(2);

-- A stored account and an unknown one.
\ir ../support/case.psql
select set_up_venue();
select is(
  (secrets, starts_at), ('sealed'::text, null::timestamptz), 'lock_stripe_account returns the account''s ciphertext and starts_at'
) from booking_ops.lock_stripe_account('club', account => 'main');
select throws_code(
  $$ select booking_ops.lock_stripe_account('club', account => 'unknown') $$,
  'not_found', 'lock_stripe_account raises not_found for an unknown account'
);

\ir ../support/teardown.psql
