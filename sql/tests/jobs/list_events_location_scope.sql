-- booking.list_events, for an API key that is limited to a location.
\ir ../support/setup.psql
select plan(1);

-- A manager of one location.
\ir ../support/case.psql
select set_up_venue(), add_key('manager', locations => '{main}');
select throws_code(
  $$ select booking.list_events('club', get_token('manager')) $$,
  'forbidden', 'list_events raises forbidden for a manager whose API key is limited to a location'
);

\ir ../support/teardown.psql
