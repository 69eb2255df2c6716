-- booking_ops.reseal_destination
\ir ../support/setup.psql
\ir fixtures.psql
select plan(1);

-- A Slack channel with a secret.
\ir ../support/case.psql
select set_up_slack_venue();
select booking_ops.put_destination_secret('club', 'slack', 'front_desk', secrets => 'sealed', fingerprint => 'one');
select booking_ops.reseal_destination('club', id, secrets => 'resealed') from booking_ops.lock_destination_secrets('club');
select is(
  (secrets, fingerprint), ('resealed'::text, 'one'::text), 'reseal_destination replaces the ciphertext and keeps the fingerprint'
) from stored.destinations where channel = 'slack';

\ir ../support/teardown.psql
