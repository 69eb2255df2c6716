-- booking.refund_pack: a pack with a partly refunded visit.
\ir ../support/setup.psql
select plan(2);

-- An owner refunds part of a visit and then its pack, and the venue cancels the booking.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}', patch => '{
  "tenant": {"cancellation": [{"notice_minutes": 0, "return_percent": 50}]},
  "packs": {"five": {"price": "400", "visits": 5, "valid_days": 2}}
}');
select add_customer('ben');
select register_name('pack_payment', id) from booking.buy_pack('club', get_token('desk'), get_id('ben'), 'five', 'cash');
select add_hold('game', '2027-03-08 10:00', caller => 'ben');
select from booking.open_checkout('club', get_token('ben'), get_id('game'), use_credit => true);
select from booking.refund_booking('club', get_token('owner'), get_booking_id('game'), amount => 3000);
select from booking.refund_pack('club', get_token('owner'), get_id('pack_payment'));
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('game'), initiated_by => 'venue');
select is(
  (money, visits), (0::bigint, 0::bigint),
  'refund_pack revokes the money credit that was granted for part of one of its visits'
)
from booking.get_credit('club', get_token('ben'), get_id('ben'));
select has_no_violations('an owner refunds part of a visit and then its pack, and the venue cancels the booking');

\ir ../support/teardown.psql
