-- booking.get_venue
\ir ../support/setup.psql
select plan(5);
\ir fixtures.psql

-- A venue with closures and keys of the operator.
\ir ../support/case.psql
select set_up_venue(build_operator_patch(), court => '{"closures": [
  {"from": "2027-03-03", "to": "2027-03-04"}, {"from": "2027-03-05 10:00", "to": "2027-03-05 12:30"}
]}'), add_key('backend');
select results_eq(
  $$ select version, venue #>> '{services,game,price}' from booking.get_venue('club', get_token('owner')) $$,
  $$ values (1, '100.00') $$, 'get_venue returns the version, and amounts in major units'
);
select is(
  (booking.get_venue('club', get_token('owner'))).venue #> '{resources,court,closures}',
  '[{"from": "2027-03-03", "to": "2027-03-04"}, {"from": "2027-03-05 10:00", "to": "2027-03-05 12:30"}]',
  'get_venue returns closures in the notation of the file'
);
select doesnt_match(
  booking.get_venue('club', get_token('owner'))::text, 'HIDDEN|_env|stripe_accounts', 'get_venue omits the operator''s keys'
);
select results_eq(
  $$ select version, cardinality(changes) from patch_venue((booking.get_venue('club', get_token('owner'))).venue) $$,
  $$ values (1, 0) $$, 'the result of get_venue is a patch that changes nothing'
);
select throws_code($$ select booking.get_venue('club', get_token('backend')) $$, 'forbidden', 'get_venue rejects a backend');

\ir ../support/teardown.psql
