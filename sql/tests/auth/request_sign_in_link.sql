-- booking.request_sign_in_link
\ir ../support/setup.psql
select plan(2);

-- Four requests for one email.
\ir ../support/case.psql
select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com');
select count(booking.request_sign_in_link('club', null, email => 'amara@example.com')) from generate_series(1, 3);
select is(
  (select count(*) from stored.events where type = 'sign_in.requested'),
  3::bigint, 'request_sign_in_link logs sign_in.requested for each link'
);
select throws_code(
  $$ select booking.request_sign_in_link('club', null, email => 'amara@example.com') $$,
  'rate_limited', 'request_sign_in_link rejects a fourth unused link for one email with rate_limited'
);

\ir ../support/teardown.psql
