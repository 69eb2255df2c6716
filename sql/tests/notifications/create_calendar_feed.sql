-- booking.create_calendar_feed
\ir ../support/setup.psql
select plan(4);

-- A customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo');
select is(
  (booking.create_calendar_feed('club', get_token('ivo'))).customer_id, get_id('ivo'),
  'create_calendar_feed gives a customer a feed of their own bookings'
);
select throws_code(
  $$ select booking.create_calendar_feed('club', get_token('ivo'), resource => 'court') $$,
  'forbidden', 'create_calendar_feed raises forbidden for a customer''s request for a resource feed'
);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  $$ select booking.create_calendar_feed('club', get_token('owner')) $$,
  'resource', 'create_calendar_feed rejects a staff call without resource, location or customer_id'
);
select throws_field(
  $$ select booking.create_calendar_feed('club', get_token('owner'), location => 'unknown') $$,
  'location', 'create_calendar_feed rejects an unknown location'
);

\ir ../support/teardown.psql
