-- booking.list_keys
\ir ../support/setup.psql
select plan(1);

-- Two API keys.
\ir ../support/case.psql
select set_up_venue(), add_key('manager');
select results_eq(
  $$ select role, secret from unnest((booking.list_keys('club', get_token('owner'))).items) $$,
  $$ values ('owner', null::text), ('manager', null) $$, 'list_keys returns every API key without its secret'
);

\ir ../support/teardown.psql
