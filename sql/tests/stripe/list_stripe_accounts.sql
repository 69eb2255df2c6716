-- booking_ops.list_stripe_accounts
\ir ../support/setup.psql
select plan(1);

-- An account with no start, and one that starts later.
\ir ../support/case.psql
select set_up_venue();
select booking_ops.put_stripe_account('club', 'live', 'sealed', 'two', livemode => true, starts_at => '2028-01-01');
select results_eq(
  $$ select account, livemode, starts_at from booking_ops.list_stripe_accounts('club') $$,
  $$ values ('main', false, null), ('live', true, timestamptz '2028-01-01') $$,
  'list_stripe_accounts returns the accounts in order of starts_at'
);

\ir ../support/teardown.psql
