-- booking.list_providers
\ir ../support/setup.psql
select plan(1);

-- A manager, and providers with and without a location restriction.
\ir ../support/case.psql
select set_up_club(build_north_patch()), add_key('kai', 'provider'), add_key('eva', 'provider', locations => '{main}');
select add_key('noor', 'provider', locations => '{north}');
select results_eq(
  $$ select name from booking.list_providers('club', get_token('desk'), location => 'main') $$, array['eva', 'kai'],
  'list_providers returns the providers who work at the location, ordered by name'
);

\ir ../support/teardown.psql
