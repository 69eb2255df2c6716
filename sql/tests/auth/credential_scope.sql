-- The rows that a token, or an API key that is limited to some locations, can reach
\ir ../support/setup.psql
select plan(14);

-- Two customers with a booking each.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_customer('ivo');
select add_paid_booking('hold', '2027-03-02 10:00', caller => 'amara'),
  add_paid_booking('other', '2027-03-02 11:00', caller => 'ivo');
select register_name('customer', get_id('amara'), get_token('amara'));
select register_name(
  'booking', get_booking_id('hold'), (booking.issue_booking_token('club', get_token('amara'), get_booking_id('hold'))).token
);
select is(
  (booking.get_booking('club', get_token(kind), get_id('booking'))).hold_id,
  get_id('hold'), format('get_booking returns the booking of a %s token', kind)
)
from unnest('{customer,hold,booking}'::text[]) kind;
select throws_code(
  format($$ select booking.get_booking('club', get_token(%L), get_booking_id('other')) $$, kind),
  'not_found', format('get_booking raises not_found for another customer''s booking with a %s token', kind)
)
from unnest('{customer,hold,booking}'::text[]) kind;
select throws_code(
  $$ select booking.get_checkout('club', get_token('hold'), (get_latest_payment('other')).id) $$,
  'not_found', 'get_checkout raises not_found for the token of another hold'
);
select throws_code(
  $$ select booking.list_bookings('club', get_token('hold')) $$, 'forbidden', 'list_bookings rejects a hold token with forbidden'
);
select is(
  (booking.list_bookings('club', get_token('customer'), customer_id => get_id('ivo'))).items,
  '{}', 'list_bookings returns no bookings of another customer to a customer token'
);

-- A manager's API key that is limited to north.
\ir ../support/case.psql
select set_up_venue(build_north_patch()), add_key('desk', 'manager', '{north}');
select add_hold('amara', '2027-03-02 10:00', location => 'main'), pay_deposit('amara'),
  add_paid_booking('ivo', '2027-03-02 11:00', caller => 'desk');
select is((read_hold('ivo')).location, 'north', 'create_hold uses the location of a limited API key');
select throws_code(
  $$
    select booking.create_hold('club', get_token('desk'), 'game', '2027-03-02 12:00', build_contact('ben'), resource => 'court')
  $$,
  'forbidden', 'create_hold rejects a resource outside a limited API key''s locations with forbidden'
);
select throws_code(
  $$ select booking.get_hold('club', get_token('desk'), get_id('amara')) $$,
  'not_found', 'get_hold raises not_found outside a limited API key''s locations'
);
select throws_code(
  $$ select booking.get_booking('club', get_token('desk'), get_booking_id('amara')) $$,
  'not_found', 'get_booking raises not_found outside a limited API key''s locations'
);
select results_eq(
  $$ select location from unnest((booking.list_bookings('club', get_token('desk'))).items) $$,
  array['north'], 'list_bookings returns only the bookings at a limited API key''s locations'
);

\ir ../support/teardown.psql
