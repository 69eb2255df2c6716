-- booking.revoke_calendar_feed
\ir ../support/setup.psql
select plan(2);

-- A customer's feed.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo'), add_customer('ben');
select register_name('feed', id, token) from booking.create_calendar_feed('club', get_token('ivo'));
select throws_code(
  $$ select booking.revoke_calendar_feed('club', get_token('ben'), get_id('feed')) $$,
  'not_found', 'revoke_calendar_feed raises not_found for another customer'
);
select from booking.revoke_calendar_feed('club', get_token('ivo'), get_id('feed'));
select throws_code(
  $$ select booking.get_feed_calendar('club', get_token('feed')) $$,
  'invalid_credential', 'get_feed_calendar raises invalid_credential for a feed after revoke_calendar_feed'
);

\ir ../support/teardown.psql
