-- booking_ops.lock_destination_secrets
\ir ../support/setup.psql
\ir fixtures.psql
select plan(1);

-- A Slack channel with a secret, and a webhook without one.
\ir ../support/case.psql
select set_up_slack_venue();
select booking_ops.put_destination_secret('club', 'slack', 'front_desk', secrets => 'sealed', fingerprint => 'one');
select from booking.create_webhook('club', get_token('owner'), 'https://example.com/events');
select is(
  array(select secrets from booking_ops.lock_destination_secrets('club')), '{sealed}',
  'lock_destination_secrets returns only the destinations that have ciphertext'
);

\ir ../support/teardown.psql
