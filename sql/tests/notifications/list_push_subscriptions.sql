-- booking.list_push_subscriptions
\ir ../support/setup.psql
select plan(1);

-- Subscriptions of two API keys.
\ir ../support/case.psql
select set_up_venue(), add_key('manager');
select from booking.subscribe_to_push(
  'club', get_token('owner'), 'https://example.com/owner', rpad('B', 87, 'A'), repeat('A', 22)
);
select from booking.subscribe_to_push(
  'club', get_token('manager'), 'https://example.com/manager', rpad('B', 87, 'A'), repeat('A', 22)
);
select is(
  array(select endpoint from booking.list_push_subscriptions('club', get_token('manager'))), '{https://example.com/manager}',
  'list_push_subscriptions returns only the subscriptions of the caller''s API key'
);

\ir ../support/teardown.psql
