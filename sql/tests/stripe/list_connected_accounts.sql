-- booking_ops.list_connected_accounts
\ir ../support/setup.psql
select plan(3);
\ir connect_fixtures.psql

-- A tenant with both kinds of account.
\ir ../support/case.psql
select set_up_venue(), connect_account();
select results_eq(
  $$ select * from booking_ops.list_connected_accounts('club') $$, $$ values ('connect:1', 'acct_1', false, 'active', 'proof') $$,
  'list_connected_accounts returns only the connected account'
);
select results_eq(
  $$ select account from booking_ops.list_stripe_accounts('club') $$, array['main'],
  'list_stripe_accounts omits a connected account'
);
select throws_field(
  $$ select booking_ops.put_stripe_account('club', 'connect:1', 'sealed', 'two', livemode => false) $$,
  'account', 'put_stripe_account rejects the code of a connected account'
);

\ir ../support/teardown.psql
