-- booking.create_key
\ir ../support/setup.psql
select plan(11);

-- A new API key.
\ir ../support/case.psql
select set_up_venue();
select secret from booking.create_key('club', get_token('owner'), name => 'Desk', role => 'manager') \gset
select is(
  (booking.get_me('club', :'secret')).role, 'manager', 'create_key returns a secret that authenticates with the given role'
);
select is_empty(
  format('select from stored.api_keys k where strpos(k::text, %L) > 0', substr(secret, 5)),
  format('the secret from %s is not stored', source)
)
from (values ('create_key', :'secret'), ('apply_venue', get_token('owner'))) secrets (source, secret);

-- A caller who is not an owner.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_key('provider'), add_key('backend');
select throws_code(
  format($$ select booking.create_key('club', get_token(%L), name => 'x', role => 'owner') $$, role),
  'forbidden', format('create_key rejects a %s with forbidden', role)
)
from unnest('{manager,provider,backend}'::text[]) role;

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  $$ select booking.create_key('club', get_token('owner'), name => 'x', role => 'system') $$,
  'role', 'create_key rejects the role system'
);
select throws_field(
  $$ select booking.create_key('club', get_token('owner'), name => 'x', role => 'owner', locations => '{main}') $$,
  'locations', 'create_key rejects locations for an owner'
);
select throws_field(
  format($$ select booking.create_key('club', get_token('owner'), name => 'x', role => 'manager', locations => %L) $$, locations),
  'locations', format('create_key rejects the locations %s', locations)
)
from unnest(array['{}', '{moon}', '{null}']) locations;

\ir ../support/teardown.psql
