-- booking.refund_booking: refunding part of a booking that stays confirmed.
\ir ../support/setup.psql
select plan(7);

-- An owner refunds part of a fully paid booking.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ana', '2027-03-05 10:00'), pay_balance('ana');
select throws_code(
  $$ select booking.refund_booking('club', get_token('desk'), get_booking_id('ana'), amount => 1) $$,
  'forbidden', 'refund_booking rejects a manager with forbidden'
);
select is(
  (status, refunded, due), ('confirmed'::text, 8000::bigint, 0::bigint),
  'refund_booking refunds part of a booking without making that amount due'
)
from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 8000);
select throws_field(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 2001) $$,
  'amount', 'refund_booking rejects an amount above the unrefunded remainder'
);
select has_no_violations('an owner refunds part of a fully paid booking');

-- An owner refunds part of a visit.
\ir ../support/case.psql
select set_up_club('{"packs": {"five": {"price": "100", "visits": 5}}}', game => '{"deposit_percent": 100}'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select add_hold('game', '2027-03-02 10:00', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true);
select is((refunded, refunded_as_credit), (3000::bigint, 3000::bigint), 'refund_booking reports part of a visit as refunded')
from booking.refund_booking('club', get_token('owner'), get_booking_id('game'), amount => 3000, as_credit => true);
select is((money, visits), (3000::bigint, 4::bigint), 'refund_booking refunds part of a visit as money credit')
from booking.get_credit('club', get_token('ana'), get_id('ana'));
select has_no_violations('an owner refunds part of a visit');

\ir ../support/teardown.psql
