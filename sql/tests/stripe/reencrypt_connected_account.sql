-- booking_ops.reencrypt_connected_account
\ir ../support/setup.psql
select plan(2);
\ir connect_fixtures.psql

-- A connected account, and one with its own keys.
\ir ../support/case.psql
select set_up_venue(), connect_account();
select booking_ops.reencrypt_connected_account('club', 'connect:1', secrets => 'new proof');
select is(
  (select secrets from booking_ops.list_connected_accounts('club')), 'new proof',
  'reencrypt_connected_account replaces the ciphertext'
);
select throws_code(
  $$ select booking_ops.reencrypt_connected_account('club', 'main', secrets => 'new proof') $$,
  'not_found', 'reencrypt_connected_account rejects an account with its own keys'
);

\ir ../support/teardown.psql
