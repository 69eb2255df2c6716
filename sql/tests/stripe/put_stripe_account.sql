-- booking_ops.put_stripe_account
\ir ../support/setup.psql
select plan(5);

-- A new account, stored three times.
\ir ../support/case.psql
select booking_ops.apply_venue(build_venue());
select is(
  booking_ops.put_stripe_account('club', 'main', secrets => 'sealed', fingerprint => 'one', livemode => false), 'added',
  'put_stripe_account returns added for a new account'
);
select is(
  booking_ops.put_stripe_account('club', 'main', secrets => 'resealed', fingerprint => 'one', livemode => false), null,
  'put_stripe_account returns null for new ciphertext with the same fingerprint'
);
select is(
  booking_ops.put_stripe_account('club', 'main', secrets => 'rotated', fingerprint => 'two', livemode => false), 'changed',
  'put_stripe_account returns changed for a new fingerprint'
);

-- Invalid arguments, for an account that has a payment.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00');
select throws_field(
  $$ select booking_ops.put_stripe_account('club', 'main', secrets => 'sk_test_1', fingerprint => 'two', livemode => false) $$,
  'secrets', 'put_stripe_account rejects plaintext secrets'
);
select throws_field(
  $$ select booking_ops.put_stripe_account('club', 'main', secrets => 'sealed', fingerprint => 'two', livemode => true) $$,
  'stripe_accounts.main', 'put_stripe_account rejects a change of livemode for an account with payments'
);

\ir ../support/teardown.psql
