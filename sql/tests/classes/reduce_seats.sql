-- booking.reduce_seats
\ir ../support/setup.psql
select plan(15);
\ir fixtures.psql

-- A customer previews and releases one of three seats in a class with a waitlist.
\ir ../support/case.psql
select set_up_full_class();
select throws_field(
  $$ select booking.reduce_seats('club', get_token('family'), get_booking_id('family'), guests => 2) $$,
  'attendees', 'reduce_seats requires attendees when the booking names more attendees than it keeps seats'
);
select is(
  (booking.reduce_seats('club', get_token('family'), get_booking_id('family'), 2, '{Mei,Ren}', preview => true)).refunded,
  2200::bigint, 'reduce_seats with preview returns the refund'
);
select is((read_booking('family')).guests, 3, 'reduce_seats with preview keeps every seat');
select from booking.reduce_seats('club', get_token('family'), get_booking_id('family'), guests => 2, attendees => '{Mei,Ren}');
select is(format_refunds('family'), 'stripe 2200', 'reduce_seats refunds a seat according to the cancellation policy');
select is(
  ((read_waitlist_entry('first')).status, (read_waitlist_entry('second')).status), ('offered'::text, 'waiting'::text),
  'reduce_seats offers the released seat to the first waitlist entry'
);
select has_no_violations('a customer previews and releases one of three seats in a class with a waitlist');

-- A customer releases seats that visits paid for, under a 50% tier.
\ir ../support/case.psql
select set_up_club('{
  "tenant": {"cancellation": [{"notice_minutes": 0, "return_percent": 50}]}, "packs": {"ten": {"price": "100", "visits": 10}}
}');
select add_class('clinic', '2027-03-02 15:00'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'ten');
select register_name('party', id, token)
from booking.create_hold('club', get_token('ana'), 'clinic', '2027-03-02 15:00', guests => 4);
select from booking.open_checkout('club', get_token('ana'), get_id('party'), use_credit => true);
select from booking.reduce_seats('club', get_token('ana'), get_booking_id('party'), guests => 3);
select is(
  (money, visits), (0::bigint, 6::bigint),
  'reduce_seats under a 50% tier returns nothing for one seat that a visit paid for'
)
from booking.get_credit('club', get_token('ana'), get_id('ana'));
select from booking.reduce_seats('club', get_token('ana'), get_booking_id('party'), guests => 2);
select is((money, visits), (0::bigint, 7::bigint), 'reduce_seats under a 50% tier returns one visit after the second seat')
from booking.get_credit('club', get_token('ana'), get_id('ana'));
select has_no_violations('a customer releases seats that visits paid for, under a 50% tier');

-- The venue removes seats that visits paid for, and the pack expires.
\ir ../support/case.psql
select set_up_club('{
  "tenant": {"cancellation": [{"notice_minutes": 0, "return_percent": 50}]},
  "packs": {"five": {"price": "400", "visits": 5, "valid_days": 2}}
}');
select add_class('clinic', '2027-03-09 10:00'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select register_name('party', id, token)
from booking.create_hold('club', get_token('ana'), 'clinic', '2027-03-09 10:00', guests => 4);
select from booking.open_checkout('club', get_token('ana'), get_id('party'), use_credit => true);
select from booking.reduce_seats('club', get_token('desk'), get_booking_id('party'), guests => 1, initiated_by => 'venue');
select advance_clock('3 days');
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).visits, 3::bigint,
  'reduce_seats with initiated_by venue returns visits that stay valid after their pack expires'
);
select has_no_violations('the venue removes seats that visits paid for, and the pack expires');

-- A customer releases a seat in a class that the venue moved to a more expensive time.
\ir ../support/case.psql
select set_up_club('{"services": {"clinic": {"rates": [{"from": "18:00", "to": "22:00", "price": "40"}]}}}');
select add_class('first', '2027-03-06 10:00'), add_class('second', '2027-03-06 12:00');
select register_name('party', id, token)
from booking.create_hold('club', null, 'clinic', '2027-03-06 10:00', build_contact('party'), guests => 3);
select pay_deposit('party');
select from booking.move_booking('club', get_token('party'), get_booking_id('party'), '2027-03-06 12:00');
select from booking.move_class('club', get_token('desk'), get_id('second'), starts_at => '2027-03-06 18:00');
select is(
  ((price).lines[1].amount, due), (4400::bigint, 0::bigint),
  'reduce_seats keeps the original price of the remaining seats after move_class to a higher rate'
)
from booking.reduce_seats('club', get_token('party'), get_booking_id('party'), guests => 2);
select has_no_violations('a customer releases a seat in a class that the venue moved to a more expensive time');

-- The venue removes one of three seats. Visits paid for two, and cash for the third at a higher rate.
\ir ../support/case.psql
select set_up_club('{
  "services": {"clinic": {"rates": [{"from": "18:00", "to": "22:00", "price": "40"}]}},
  "packs": {"two": {"price": "40", "visits": 2}}
}');
select add_class('morning', '2027-03-06 10:00'), add_class('evening', '2027-03-06 18:00'), add_customer('ben');
select from booking.grant_credit('club', get_token('owner'), get_id('ben'), pack => 'two');
select register_name('party', id, token)
from booking.create_hold('club', get_token('ben'), 'clinic', '2027-03-06 10:00', guests => 3);
select from booking.open_checkout('club', get_token('ben'), get_id('party'), use_credit => true);
select from booking.confirm_hold('club', get_token('desk'), get_id('party'), 'cash');
select from booking.move_booking('club', get_token('ben'), get_booking_id('party'), '2027-03-06 18:00');
select from booking.take_payment('club', get_token('desk'), get_booking_id('party'), 'cash');
select is(
  ((price).total, refunded), (4400::bigint, 4000::bigint),
  'reduce_seats first releases the seat that no visit paid for, at that seat''s price'
)
from booking.reduce_seats('club', get_token('desk'), get_booking_id('party'), guests => 2, initiated_by => 'venue');
select has_no_violations('the venue removes one of three seats');

\ir ../support/teardown.psql
