-- booking.move_booking: the price and the refund when the length changes.
\ir ../support/setup.psql
select plan(29);
\ir fixtures.psql

-- A customer shortens and restores a non-refundable booking, and cancels it.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-02 08:00', minutes => 180);
select is(
  ((price).total, due, refunded), (30000::bigint, 0::bigint, 0::bigint),
  'move_booking refunds nothing when a customer shortens a non-refundable booking'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 30);
select results_eq(
  $$ select kind, amount from unnest((read_booking('ana')).price.lines) $$,
  $$ values ('service', 5000::bigint), ('retained', 25000) $$,
  'move_booking records the amount that the policy keeps as a retained price line'
);
select is(
  ((price).total, due, cardinality((price).lines)), (30000::bigint, 0::bigint, 1),
  'move_booking applies the retained amount when the original length is restored'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 180);
select from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 30);
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking refunds nothing for a non-refundable booking that move_booking shortened'
);
select has_no_violations('a customer shortens and restores a non-refundable booking, and cancels it');

-- A customer shortens and restores a booking under a 50% tier, and cancels it.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 1440, "return_percent": 50}]}}', price => '120');
select add_paid_game('ana', '2027-03-06 08:00', minutes => 180);
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 60)).refunded, 12000::bigint,
  'move_booking refunds half the price of the removed minutes under a 50% tier'
);
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 180)).due, 12000::bigint,
  'move_booking charges the refunded amount when the original length is restored'
);
select pay_balance('ana');
select is(
  paid - refunded, 18000::bigint,
  'cancel_booking keeps half of the original deposit under a 50% tier, after the length is changed and restored'
)
from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select has_no_violations('a customer shortens and restores a booking under a 50% tier, and cancels it');

-- A manager shortens a non-refundable booking, and an owner moves it.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-04 08:00', minutes => 180);
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 60);
select is(
  format_refunds('ana'), 'credit 20000',
  'move_booking by a manager refunds the removed minutes of a non-refundable booking as credit'
);
select from booking.move_booking('club', get_token('owner'), get_booking_id('ana'), '2027-03-04 12:00');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  format_refunds('ana'), 'credit 20000',
  'move_booking by an owner at the same price leaves a shortened booking non-refundable'
);
select has_no_violations('a manager shortens a non-refundable booking, and an owner moves it');

-- A manager shortens a booking with override, past the deadline for a refund.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 2880, "return_percent": 100}]}}');
select add_paid_booking('ana', '2027-03-02 10:00');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 6, override => true);
select is(
  format_refunds('ana'), 'credit 9000',
  'move_booking by a manager with override refunds the removed minutes as credit, not as money'
);
select has_no_violations('a manager shortens a booking with override, past the deadline for a refund');

-- An owner shortens a non-refundable booking.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-03 12:00', minutes => 180);
select from booking.move_booking('club', get_token('owner'), get_booking_id('ana'), minutes => 60);
select is(format_refunds('ana'), 'stripe 20000', 'move_booking by an owner refunds the removed minutes as money');
select has_no_violations('an owner shortens a non-refundable booking');

-- An owner shortens a non-refundable booking on behalf of its customer.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-04 08:00', minutes => 180);
select is(
  (booking.move_booking('club', get_token('owner'), get_booking_id('ana'), minutes => 60, initiated_by => 'customer')).refunded,
  0::bigint, 'move_booking by staff with initiated_by customer applies the cancellation policy to the removed minutes'
);
select has_no_violations('an owner shortens a non-refundable booking on behalf of its customer');

-- The venue halves a booking, moves it to a more expensive time, and reverses both changes.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-02 08:00', minutes => 120);
select is(
  ((price).total, refunded), (10000::bigint, 10000::bigint),
  'move_booking with initiated_by venue refunds half the price for half the length, even at a higher rate'
)
from booking.move_booking(
  'club', get_token('desk'), get_booking_id('ana'), '2027-03-02 18:00', minutes => 60, initiated_by => 'venue'
);
select is(
  ((price).total, due), (20000::bigint, 10000::bigint),
  'move_booking with initiated_by venue restores the price with the original time and length'
)
from booking.move_booking(
  'club', get_token('desk'), get_booking_id('ana'), '2027-03-02 08:00', minutes => 120, initiated_by => 'venue'
);
select has_no_violations('the venue halves a booking, moves it to a more expensive time, and reverses both changes');

-- The venue halves a booking under a 50% tier, and its customer cancels it.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 0, "return_percent": 50}]}}');
select add_paid_game('ana', '2027-03-05 10:00', minutes => 120);
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 60, initiated_by => 'venue');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  format_refunds('ana'), 'stripe 5000, credit 5000, stripe 5000',
  'cancel_booking applies the policy to the remaining minutes after move_booking with initiated_by venue'
);
select has_no_violations('the venue halves a booking under a 50% tier, and its customer cancels it');

-- An owner shortens a booking at a venue that has raised its price.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 0, "return_percent": 50}]}}', price => '100');
select add_paid_game('ana', '2027-03-05 10:00', minutes => 120), set_up_prepaid_club(price => '150');
select is(
  (booking.move_booking('club', get_token('owner'), get_booking_id('ana'), minutes => 60)).refunded, 10000::bigint,
  'move_booking refunds removed minutes at the price that was paid, after a price increase'
);
select has_no_violations('an owner shortens a booking at a venue that has raised its price');

-- A manager shortens and restores a fully refunded booking.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_game('ana', '2027-03-03 08:00', minutes => 180);
select from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 30000);
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 60);
select is(
  (booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 180)).due, 0::bigint,
  'move_booking does not charge a goodwill refund again when the original length is restored'
);
select has_no_violations('a manager shortens and restores a fully refunded booking');

-- An owner shortens a booking whose latest payment was partly refunded.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_booking('ana', '2027-03-08 08:00');
select from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 120);
select pay_balance('ana');
select from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 3000);
select is(
  (booking.move_booking('club', get_token('owner'), get_booking_id('ana'), minutes => 60)).refunded, 13000::bigint,
  'move_booking refunds the whole price difference in addition to a goodwill refund of the latest payment'
);
select has_no_violations('an owner shortens a booking whose latest payment was partly refunded');

\ir ../support/teardown.psql
