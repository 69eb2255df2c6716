-- booking.revoke_key
\ir ../support/setup.psql
select plan(4);

-- A manager's API key.
\ir ../support/case.psql
select set_up_venue(), add_key('manager');
select is(
  (booking.revoke_key('club', get_token('owner'), get_id('manager'))).revoked_at,
  '2027-03-01 09:00', 'revoke_key sets revoked_at to the current time'
);
select throws_code(
  $$ select booking.list_customers('club', get_token('manager')) $$,
  'invalid_credential', 'a revoked API key is rejected immediately with invalid_credential'
);
select advance_clock('1 minute');
select is(
  (booking.revoke_key('club', get_token('owner'), get_id('manager'))).revoked_at,
  '2027-03-01 09:00', 'revoke_key keeps revoked_at when it is called again'
);

-- The only owner's API key.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.revoke_key('club', get_token('owner'), get_id('owner')) $$,
  'last_owner_key', 'revoke_key rejects the last owner''s API key with last_owner_key'
);

\ir ../support/teardown.psql
