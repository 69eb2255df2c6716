-- Identical money operations without an idempotency key
\ir ../support/setup.psql
select plan(8);

-- Each operation is repeated after 9 minutes.
\ir ../support/case.psql
select set_up_venue('{"packs": {"ten": {"price": "100", "visits": 10}}}'), add_key('desk', 'manager'), add_customer('amara');
select add_paid_booking('ivo', '2027-03-05 10:00');
select from booking.refund_booking('club', get_token('owner'), get_booking_id('ivo'), 700);
select from booking.take_payment('club', get_token('desk'), get_booking_id('ivo'), 'cash', 1000);
select from booking.grant_credit('club', get_token('desk'), get_id('amara'), 2000);
select register_name('pack payment', id) from booking.buy_pack('club', get_token('desk'), get_id('amara'), 'ten', 'cash');
select from booking.refund_pack('club', get_token('owner'), get_id('pack payment'), 1000);
select advance_clock('9 minutes');
select throws_code(
  format($$ select booking.%s('club', get_token(%L), %L, %s) $$, operation, caller, id, arguments),
  'possible_duplicate', operation || ' rejects an identical call with no idempotency key within 10 minutes'
)
from (values
  ('refund_booking', 'owner', get_booking_id('ivo'), '700'),
  ('take_payment', 'desk', get_booking_id('ivo'), $$'cash', 1000$$),
  ('grant_credit', 'desk', get_id('amara'), '2000'),
  ('buy_pack', 'desk', get_id('amara'), $$'ten', 'cash'$$),
  ('refund_pack', 'owner', get_id('pack payment'), '1000')
) calls (operation, caller, id, arguments);

-- Identical calls that are not duplicates.
\ir ../support/case.psql
select set_up_venue(), add_key('desk', 'manager'), add_customer('amara');
select from booking.grant_credit('club', get_token('desk'), get_id('amara'), 2000);
select advance_clock('9 minutes');
select is(
  (booking.grant_credit('club', get_token('desk'), get_id('amara'), 2000, idempotency_key => 'again')).money,
  4000::bigint, 'grant_credit repeats an identical call that has an idempotency key'
);
select is(
  (booking.grant_credit('club', get_token('owner'), get_id('amara'), 2000)).money,
  6000::bigint, 'grant_credit accepts an identical call from another credential'
);
select advance_clock('1 minute');
select is(
  (booking.grant_credit('club', get_token('desk'), get_id('amara'), 2000)).money,
  8000::bigint, 'grant_credit accepts an identical call after 10 minutes'
);

\ir ../support/teardown.psql
