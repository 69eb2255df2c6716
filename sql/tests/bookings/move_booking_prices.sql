-- booking.move_booking: the price and the refund when the start changes.
\ir ../support/setup.psql
select plan(23);
\ir fixtures.psql

-- A customer moves to a cheaper time with move_return credit.
\ir ../support/case.psql
select set_up_club(game => '{"move_return": "credit", "rates": [{"from": "18:00", "to": "22:00", "price": "140"}]}');
select add_desk_booking('pia', '2027-03-03 18:00');
select from booking.move_booking('club', get_token('pia'), get_booking_id('pia'), '2027-03-03 12:00');
select is(
  (booking.get_credit('club', get_token('desk'), (read_booking('pia')).customer_id)).money, 4000::bigint,
  'move_booking refunds the price difference as credit with move_return credit'
);
select has_no_violations('a customer moves to a cheaper time with move_return credit');

-- A customer moves to a cheaper time and back with move_return none.
\ir ../support/case.psql
select set_up_club(game => '{"move_return": "none", "rates": [{"from": "18:00", "to": "22:00", "price": "140"}]}');
select add_desk_booking('uma', '2027-03-04 18:00');
select is(
  (booking.move_booking('club', get_token('uma'), get_booking_id('uma'), '2027-03-04 12:00')).refunded, 0::bigint,
  'move_booking retains the price difference with move_return none'
);
select is(
  (booking.move_booking('club', get_token('uma'), get_booking_id('uma'), '2027-03-04 19:00')).due, 0::bigint,
  'move_booking does not charge a retained price difference again'
);
select has_no_violations('a customer moves to a cheaper time and back with move_return none');

-- A customer moves a non-refundable booking to a cheaper time and back, and cancels it.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_booking('ana', '2027-03-02 18:00');
select from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-02 12:00');
select is(
  format_refunds('ana'), 'credit 5000',
  'move_booking refunds the price difference as credit for a non-refundable booking'
);
select from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-02 18:00');
select pay_balance('ana');
select is(
  (refunded, refunded_as_credit), (10000::bigint, 5000::bigint),
  'cancel_booking refunds a balance that was paid after move_booking credited a price difference'
)
from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select has_no_violations('a customer moves a non-refundable booking to a cheaper time and back, and cancels it');

-- A manager moves a refundable booking to a cheaper time.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 2880, "return_percent": 100}]}}');
select add_paid_booking('ana', '2027-03-06 18:00');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-06 10:00');
select is(
  format_refunds('ana'), 'stripe 5000',
  'move_booking by a manager refunds the price difference as money when the policy allows the customer that refund'
);
select has_no_violations('a manager moves a refundable booking to a cheaper time');

-- A manager moves a booking to a more expensive time on behalf of the venue.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_booking('ana', '2027-03-04 12:00');
select is(
  ((price).total, due), (10000::bigint, 0::bigint),
  'move_booking with initiated_by venue keeps the price at a more expensive time'
)
from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-04 18:00', initiated_by => 'venue');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-04 19:00')).due, 0::bigint,
  'move_booking charges nothing for a customer''s move at the rate that the venue moved them to'
);
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  format_refunds('ana'), 'credit 10000',
  'cancel_booking refunds everything as credit after a manager''s move_booking with initiated_by venue'
);
select has_no_violations('a manager moves a booking to a more expensive time on behalf of the venue');

-- A customer moves and moves back at a venue that has raised its price.
\ir ../support/case.psql
select set_up_prepaid_club(price => '100'), add_paid_booking('ana', '2027-03-05 10:00'), set_up_prepaid_club(price => '120');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-05 18:00')).due, 3000::bigint,
  'move_booking charges the difference between the two times at the current rates'
);
select is(
  ((price).total, (price).deposit, due), (10000::bigint, 10000::bigint, 0::bigint),
  'move_booking back to the original time restores the original price after the rates have changed'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-05 10:00');
select has_no_violations('a customer moves and moves back at a venue that has raised its price');

-- A customer reverses the venue's move at a venue that has raised its price.
\ir ../support/case.psql
select set_up_prepaid_club(price => '100'), add_paid_booking('ana', '2027-03-07 08:00');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-07 18:00', initiated_by => 'venue');
select set_up_prepaid_club(price => '240');
select is(
  ((price).total, due), (10000::bigint, 0::bigint),
  'move_booking back to the original time restores the price after a move by the venue and a price increase'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-07 08:00');
select has_no_violations('a customer reverses the venue''s move at a venue that has raised its price');

-- A move raises the price by 25 cents.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100, "rates": [{"from": "18:00", "to": "22:00", "price": "100.25"}]}');
select booking_ops.set_public_url('club', 'https://example.com'), add_paid_booking('ana', '2027-03-07 12:00');
select is(
  (due, pay_url), (25::bigint, null::text),
  'move_booking returns no pay_url when the amount due is below Stripe''s minimum'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-07 18:00');
select has_no_violations('a move raises the price by 25 cents');

-- A customer moves out of a closure to a more expensive time.
\ir ../support/case.psql
select set_up_prepaid_club(), add_paid_booking('ana', '2027-03-02 12:00');
select from booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-07 18:00')).due, 0::bigint,
  'move_booking charges no higher rate for a move out of a closure'
);
select has_no_violations('a customer moves out of a closure to a more expensive time');

\ir ../support/teardown.psql
