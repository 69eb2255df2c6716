-- booking.list_webhooks
\ir ../support/setup.psql
select plan(1);

-- One webhook.
\ir ../support/case.psql
select set_up_venue();
select from booking.create_webhook('club', get_token('owner'), 'https://example.com/events');
select results_eq(
  $$ select url, secret from booking.list_webhooks('club', get_token('owner')) $$,
  $$ values ('https://example.com/events', null) $$, 'list_webhooks returns each webhook without its secret'
);

\ir ../support/teardown.psql
