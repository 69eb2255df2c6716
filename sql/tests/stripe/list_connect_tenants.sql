-- booking_ops.list_connect_tenants
\ir ../support/setup.psql
select plan(2);
\ir connect_fixtures.psql

-- A known and an unknown account.
\ir ../support/case.psql
select set_up_venue(), connect_account();
select results_eq(
  $$ select booking_ops.list_connect_tenants('acct_1') $$, array['club'], 'list_connect_tenants returns the tenant of an account'
);
select is_empty($$ select booking_ops.list_connect_tenants('acct_2') $$, 'list_connect_tenants is empty for an unknown account');

\ir ../support/teardown.psql
