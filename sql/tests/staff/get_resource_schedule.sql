-- booking.get_resource_schedule
\ir ../support/setup.psql
select plan(4);
\ir fixtures.psql

-- A resource with weekly hours only.
\ir ../support/case.psql
select set_up_providers('{"locations": {"north": {"time_zone": "UTC"}}}'), add_key('north', 'manager', '{north}');
select is(
  (booking.get_resource_schedule('club', get_token('kim'), 'anouk')).schedule,
  build_hours('08:00', '22:00') || '{"exceptions": [], "closures": []}', 'get_resource_schedule returns the three lists'
);
select throws_code(
  $$ select booking.get_resource_schedule('club', get_token('kim'), 'bruno') $$,
  'forbidden', 'get_resource_schedule rejects a provider who is linked to another resource'
);
select throws_code(
  $$ select booking.get_resource_schedule('club', get_token('north'), 'anouk') $$,
  'forbidden', 'get_resource_schedule rejects a manager of another location'
);
select throws_code(
  $$ select booking.get_resource_schedule('club', get_token('desk'), 'nobody') $$,
  'not_found', 'get_resource_schedule rejects an unknown resource'
);

\ir ../support/teardown.psql
