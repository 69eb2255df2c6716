-- booking.close_resources
\ir ../support/setup.psql
select plan(4);
\ir ../availability/fixtures.psql

-- A closure that affects no booking.
\ir ../support/case.psql
select set_up_venue(court => build_hours('10:00', '14:00'));
select is(
  (booking.close_resources(
    'club', get_token('owner'), 'main', "from" => '2027-03-02 11:00', "to" => '2027-03-02 13:00'
  )).resources,
  '{court}', 'close_resources closes every resource of the location by default'
);
select is(format_starts('2027-03-02', '2027-03-03'), '10:00 13:00', 'close_resources removes the closed slots from availability');

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select throws_field(
  $$ select booking.close_resources('club', get_token('owner'), 'main', '2027-03-02', '2027-03-03', resources => '{hall}') $$,
  'resources', 'close_resources rejects a resource of another location'
);
select throws_field(
  $$ select booking.close_resources('club', get_token('owner'), 'main', '2027-03-02', '2027-03-02') $$,
  'to', 'close_resources rejects an empty range'
);

\ir ../support/teardown.psql
