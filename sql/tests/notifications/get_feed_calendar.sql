-- booking.get_feed_calendar
\ir ../support/setup.psql
select plan(2);

-- A customer's feed, before and after their tokens are revoked.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo'), add_paid_booking('game', '2027-03-02 10:00', caller => 'ivo');
select add_paid_booking('ben', '2027-03-02 11:00');
select register_name('feed', id, token) from booking.create_calendar_feed('club', get_token('ivo'));
select is(
  array(select uid from unnest((booking.get_feed_calendar('club', get_token('feed'))).entries)), array[get_id('game')],
  'get_feed_calendar returns only the bookings of the feed''s customer'
);
select from booking.issue_customer_token('club', get_token('owner'), get_id('ivo'), revoke_earlier => true);
select throws_code(
  $$ select booking.get_feed_calendar('club', get_token('feed')) $$,
  'invalid_credential', 'get_feed_calendar raises invalid_credential for a feed whose customer''s tokens are revoked'
);

\ir ../support/teardown.psql
