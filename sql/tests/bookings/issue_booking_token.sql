-- booking.issue_booking_token
\ir ../support/setup.psql
select plan(4);

-- Two bookings, and a token for the first.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-02 10:00'), add_desk_booking('ben', '2027-03-02 11:00');
select register_name('link', null, token) from booking.issue_booking_token('club', get_token('desk'), get_booking_id('ana'));
select is(
  (booking.get_booking('club', get_token('link'), get_booking_id('ana'))).id, get_booking_id('ana'),
  'issue_booking_token returns a token that can read its booking'
);
select throws_code(
  $$ select booking.get_booking('club', get_token('link'), get_booking_id('ben')) $$,
  'not_found', 'issue_booking_token returns a token that cannot read another booking'
);

-- A second token, with revoke_earlier.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-02 10:00');
select register_name('old_link', null, token) from booking.issue_booking_token('club', get_token('desk'), get_booking_id('ana'));
select register_name('new_link', null, token)
from booking.issue_booking_token('club', get_token('desk'), get_booking_id('ana'), revoke_earlier => true);
select throws_code(
  $$ select booking.get_booking('club', get_token('old_link'), get_booking_id('ana')) $$,
  'invalid_credential', 'issue_booking_token with revoke_earlier invalidates the earlier token'
);
select is(
  (booking.get_booking('club', get_token('new_link'), get_booking_id('ana'))).id, get_booking_id('ana'),
  'issue_booking_token with revoke_earlier returns a valid token'
);

\ir ../support/teardown.psql
