-- booking.replay_webhook
\ir ../support/setup.psql
\ir fixtures.psql
select plan(2);

-- A booking that was confirmed before the webhook existed.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00'), publish_events();
select register_name('webhook', id)
from booking.create_webhook('club', get_token('owner'), 'https://example.com/events', '{booking.confirmed}');
select is(
  (queued, next), (1, null::text), 'replay_webhook queues the earlier events that match the webhook''s types'
) from booking.replay_webhook('club', get_token('owner'), get_id('webhook'));

-- A disabled webhook.
\ir ../support/case.psql
select set_up_venue();
select register_name('webhook', id) from booking.create_webhook('club', get_token('owner'), 'https://example.com/events');
select from booking.disable_webhook('club', get_token('owner'), get_id('webhook'));
select throws_field(
  $$ select booking.replay_webhook('club', get_token('owner'), get_id('webhook')) $$,
  'id', 'replay_webhook rejects a disabled webhook'
);

\ir ../support/teardown.psql
