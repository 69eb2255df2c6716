-- booking_ops.put_destination_secret
\ir ../support/setup.psql
\ir fixtures.psql
select plan(3);

-- A secret that is stored and then replaced.
\ir ../support/case.psql
select set_up_slack_venue();
select is(
  booking_ops.put_destination_secret('club', 'slack', 'front_desk', secrets => 'sealed', fingerprint => 'one'), false,
  'put_destination_secret returns false for the first secret'
);
select is(
  booking_ops.put_destination_secret('club', 'slack', 'front_desk', secrets => 'rotated', fingerprint => 'two'), true,
  'put_destination_secret returns true for a new fingerprint'
);
select throws_code(
  $$ select booking_ops.put_destination_secret('club', 'slack', 'unknown', secrets => 'sealed', fingerprint => 'one') $$,
  'not_found', 'put_destination_secret raises not_found for an unknown code'
);

\ir ../support/teardown.psql
