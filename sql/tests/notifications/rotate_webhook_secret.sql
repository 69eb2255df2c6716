-- booking.rotate_webhook_secret
\ir ../support/setup.psql
select plan(1);

-- A webhook with its first secret.
\ir ../support/case.psql
select set_up_venue();
select id, secret from booking.create_webhook('club', get_token('owner'), 'https://example.com/events') \gset webhook_
select ok(
  (booking.rotate_webhook_secret('club', get_token('owner'), :'webhook_id')).secret <> :'webhook_secret',
  'rotate_webhook_secret returns a new secret'
);

\ir ../support/teardown.psql
