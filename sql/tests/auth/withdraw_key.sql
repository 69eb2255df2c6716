-- booking_ops.withdraw_key
\ir ../support/setup.psql
select plan(2);

-- A manager's API key.
\ir ../support/case.psql
select set_up_venue(), add_key('manager');
select from booking_ops.withdraw_key('club', get_id('manager'));
select throws_code(
  $$ select booking.get_me('club', get_token('manager')) $$, 'invalid_credential', 'withdraw_key revokes the API key'
);

-- The only owner's API key.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking_ops.withdraw_key('club', get_id('owner')) $$,
  'last_owner_key', 'withdraw_key rejects the last owner''s API key with last_owner_key'
);

\ir ../support/teardown.psql
