-- booking.request_sign_in_link: its limits for an email address and for a visitor.
\ir ../support/setup.psql
select plan(10);

-- Creates the venue with a public URL, and an API key for zelda@example.com.
create function set_up_sign_in_venue() returns void language sql as $$
  select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com');
  select null::void from booking.create_key('club', get_token('owner'), 'Zelda', 'manager', email => 'Zelda@example.com')
$$;

-- Staff requests for a known and an unknown address.
\ir ../support/case.psql
select set_up_sign_in_venue();
select is(
  booking.request_sign_in_link('club', null, 'unknown@example.com', staff => true),
  booking.request_sign_in_link('club', null, 'zelda@example.com', staff => true),
  'request_sign_in_link returns the same response for a known and an unknown address'
);
select count(booking.request_sign_in_link('club', null, email, staff => true))
from unnest('{unknown@example.com,zelda@example.com}'::text[]) email, generate_series(1, 2);
select throws_code(
  $$ select booking.request_sign_in_link('club', null, 'unknown@example.com', staff => true) $$,
  'rate_limited', 'request_sign_in_link raises rate_limited for a fourth request for an unknown address'
);
select throws_code(
  $$ select booking.request_sign_in_link('club', null, 'zelda@example.com', staff => true) $$,
  'rate_limited', 'request_sign_in_link raises rate_limited for a fourth request for a known address'
);
select lives_ok(
  $$ select booking.request_sign_in_link('club', null, 'unknown@example.com') $$,
  'request_sign_in_link counts staff and customer requests for an address separately'
);
select advance_clock('15 minutes');
select lives_ok(
  $$ select booking.request_sign_in_link('club', null, 'zelda@example.com', staff => true) $$,
  'request_sign_in_link accepts an address again when its earlier links expire'
);

-- Addresses that differ only in their +tag.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_customer('petra+club');
select count(booking.request_sign_in_link('club', null, format('petra+%s@example.com', n))) from generate_series(1, 5) n;
select from booking.request_sign_in_link('club', null, 'petra+club@example.com');
select is(
  array(select l.email from stored.sign_in_links l join stored.events e on e.subject_id = l.id order by l.id),
  '{petra+1@example.com,petra+2@example.com,petra+3@example.com,petra+club@example.com}',
  'request_sign_in_link sends three links to all the +tags of an address together, and exempts a customer''s address'
);
select lives_ok(
  $$ select booking.request_sign_in_link('club', null, 'petra@example.com') $$,
  'request_sign_in_link accepts the untagged address after its +tags reach their limit'
);

-- One visitor and many addresses.
\ir ../support/case.psql
select set_up_sign_in_venue();
select count(booking.request_sign_in_link('club', null, n || '@example.com', visitor => 'one')) from generate_series(1, 30) n;
select throws_code(
  $$ select booking.request_sign_in_link('club', null, 'x@example.com', visitor => 'one') $$,
  'rate_limited', 'request_sign_in_link raises rate_limited for the 31st request of a visitor'
);
select advance_clock('1 hour');
select lives_ok(
  $$ select booking.request_sign_in_link('club', null, 'x@example.com', visitor => 'one') $$,
  'request_sign_in_link accepts a visitor again after 1 hour, without a worker'
);
select advance_clock('1 hour'), run_due_jobs();
select is_empty('table stored.sign_in_links', 'the worker deletes the addresses that request_sign_in_link stored');

\ir ../support/teardown.psql
