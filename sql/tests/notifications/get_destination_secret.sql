-- booking_ops.get_destination_secret
\ir ../support/setup.psql
\ir fixtures.psql
select plan(2);

-- A Slack channel before and after its secret is stored.
\ir ../support/case.psql
select set_up_slack_venue();
select is(
  booking_ops.get_destination_secret('club', channel => 'slack', code => 'front_desk'), null,
  'get_destination_secret returns null when no secret is stored'
);
select booking_ops.put_destination_secret('club', 'slack', 'front_desk', secrets => 'sealed', fingerprint => 'one');
select is(
  booking_ops.get_destination_secret('club', channel => 'slack', code => 'front_desk'), 'sealed',
  'get_destination_secret returns the stored ciphertext'
);

\ir ../support/teardown.psql
