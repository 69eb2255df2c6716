-- booking.resend_invitation
\ir ../support/setup.psql
select plan(6);
\ir fixtures.psql

-- A second invitation.
\ir ../support/case.psql
select set_up_providers(), add_invitation('bo'), receive_invitation('first');
select from booking.resend_invitation('club', get_token('owner'), get_id('bo'));
select receive_invitation('second');
select throws_code(
  $$ select booking.sign_in('club', null, get_token('first')) $$, 'invalid_sign_in', 'resend_invitation invalidates the first link'
);
select is((booking.sign_in('club', null, get_token('second'))).id, get_id('bo'), 'the second link signs in');

-- Five invitations to one address.
\ir ../support/case.psql
select set_up_providers(), add_invitation('bo');
select count(booking.resend_invitation('club', get_token('owner'), get_id('bo'))) from generate_series(1, 4);
select throws_code(
  $$ select booking.resend_invitation('club', get_token('owner'), get_id('bo')) $$,
  'rate_limited', 'resend_invitation rejects an address''s sixth invitation in a day'
);
select lives_ok(
  $$ select booking.request_sign_in_link('club', null, 'bo@example.com', staff => true) $$,
  'invitations do not count toward the limit of request_sign_in_link'
);
select advance_clock('24 hours');
select is(
  (booking.resend_invitation('club', get_token('owner'), get_id('bo'))).invited_at, get_clock(),
  'resend_invitation succeeds 24 hours later'
);
select throws_field(
  $$ select booking.resend_invitation('club', get_token('owner'), get_id('kim')) $$,
  'email', 'resend_invitation rejects a key without an email address'
);

\ir ../support/teardown.psql
