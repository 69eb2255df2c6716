-- booking.issue_customer_token
\ir ../support/setup.psql
select plan(8);

-- A repeated call.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select is(
  (booking.issue_customer_token('club', get_token('owner'), get_id('amara'))).token,
  get_token('amara'), 'issue_customer_token returns the same token when it is called again'
);

-- An API key that is limited to some locations.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_key('desk', 'backend', '{main}');
select throws_code(
  $$ select booking.issue_customer_token('club', get_token('desk'), get_id('amara')) $$,
  'forbidden', 'issue_customer_token rejects an API key that is limited to some locations with forbidden'
);

-- A customer's and a booking's tokens are reissued with revoke_earlier.
\ir ../support/case.psql
select set_up_venue(), add_customer('customer'), add_paid_booking('hold', '2027-03-02 10:00', caller => 'customer');
select register_name(
  'booking', get_booking_id('hold'), (booking.issue_booking_token('club', get_token('customer'), get_booking_id('hold'))).token
);
select register_name('new booking', null, token)
from booking.issue_booking_token('club', get_token('owner'), get_id('booking'), revoke_earlier => true);
select register_name('new customer', null, token)
from booking.issue_customer_token('club', get_token('owner'), get_id('customer'), revoke_earlier => true);
select throws_code(
  format($$ select booking.get_booking('club', get_token(%L), get_id('booking')) $$, kind),
  'invalid_credential', format('revoke_earlier invalidates the earlier %s token', kind)
)
from unnest('{customer,hold,booking}'::text[]) kind;
select lives_ok(
  format($$ select booking.get_booking('club', get_token(%L), get_id('booking')) $$, name),
  format('get_booking accepts the %s token that was issued with revoke_earlier', name)
)
from unnest('{new customer,new booking}'::text[]) name;
select lives_ok($$ select booking.get_catalog('club', get_token('customer')) $$, 'get_catalog ignores a revoked token');

\ir ../support/teardown.psql
