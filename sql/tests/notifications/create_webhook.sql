-- booking.create_webhook
\ir ../support/setup.psql
select plan(5);

-- An invalid URL.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format($$ select booking.create_webhook('club', get_token('owner'), url => %L) $$, url),
  'url', 'create_webhook rejects the url ' || url
) from unnest(array['file:///etc/passwd', 'https://a:b@example.com/', 'https://example.com/a b']) url;

-- A URL that is registered twice.
\ir ../support/case.psql
select set_up_venue();
select id, secret from booking.create_webhook('club', get_token('owner'), url => 'https://example.com/events') \gset webhook_
select alike(:'webhook_secret'::text, 'whsec\_%', 'create_webhook returns a signing secret');
select is(
  (id, types), (:'webhook_id'::uuid, '{booking.*}'::text[]),
  'create_webhook updates the types of a url that is already registered'
) from booking.create_webhook('club', get_token('owner'), url => 'https://example.com/events', types => '{booking.*}');

\ir ../support/teardown.psql
