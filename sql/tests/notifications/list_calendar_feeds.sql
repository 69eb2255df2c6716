-- booking.list_calendar_feeds
\ir ../support/setup.psql
select plan(2);

-- Feeds of an owner and a customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo');
select register_name('court_feed', id) from booking.create_calendar_feed('club', get_token('owner'), resource => 'court');
select register_name('customer_feed', id) from booking.create_calendar_feed('club', get_token('ivo'));
select results_eq(
  $$ select id, token from unnest((booking.list_calendar_feeds('club', get_token('ivo'))).items) $$,
  $$ values (get_id('customer_feed'), null) $$, 'list_calendar_feeds returns a customer''s own feeds, without their tokens'
);
select is(
  array(select id from unnest((booking.list_calendar_feeds('club', get_token('owner'))).items)),
  array[get_id('court_feed'), get_id('customer_feed')], 'list_calendar_feeds returns every feed to an owner, oldest first'
);

\ir ../support/teardown.psql
