-- booking.list_providers: API keys that are limited to a location
\ir ../support/setup.psql
select plan(3);

-- An unrestricted provider, one limited to north, and a revoked one.
\ir ../support/case.psql
select set_up_venue(build_north_patch()), add_key('manager'), add_key('desk', 'manager', '{north}');
select add_key('provider'), add_key('coach', 'provider', '{north}'), add_key('revoked', 'provider');
select from booking.revoke_key('club', get_token('owner'), get_id('revoked'));
select results_eq(
  $$ select name from booking.list_providers('club', get_token('manager'), location => 'main') $$,
  array['provider'], 'list_providers omits revoked providers and those limited to another location'
);
select results_eq(
  $$ select name from booking.list_providers('club', get_token('desk'), location => 'north') $$,
  array['coach', 'provider'], 'list_providers includes providers that are limited to the location'
);
select throws_code(
  $$ select booking.list_providers('club', get_token('provider'), location => 'main') $$,
  'forbidden', 'list_providers rejects a provider with forbidden'
);

\ir ../support/teardown.psql
