-- booking.subscribe_to_push
\ir ../support/setup.psql
select plan(3);

-- A subscription that is sent twice.
\ir ../support/case.psql
select set_up_venue();
select id from booking.subscribe_to_push(
  'club', get_token('owner'), endpoint => 'https://example.com/push', p256dh => rpad('B', 87, 'A'), auth => repeat('A', 22)
) \gset subscription_
select is(
  id, :'subscription_id', 'subscribe_to_push returns the same subscription for the same endpoint'
) from booking.subscribe_to_push('club', get_token('owner'), 'https://example.com/push', rpad('B', 87, 'A'), repeat('A', 22));

-- Keys of the wrong length.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  $$ select booking.subscribe_to_push(
    'club', get_token('owner'), 'https://example.com/push', p256dh => 'B', auth => repeat('A', 22)
  ) $$,
  'p256dh', 'subscribe_to_push rejects a p256dh that is not 65 bytes'
);
select throws_field(
  $$ select booking.subscribe_to_push(
    'club', get_token('owner'), 'https://example.com/push', p256dh => rpad('B', 87, 'A'), auth => 'A'
  ) $$,
  'auth', 'subscribe_to_push rejects an auth that is not 16 bytes'
);

\ir ../support/teardown.psql
