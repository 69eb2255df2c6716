-- booking.refund_pack
\ir ../support/setup.psql
\ir fixtures.psql
select plan(19);

-- A caller without permission, and invalid arguments.
\ir ../support/case.psql
select set_up_pack_venue(), add_key('manager'), add_paid_pack('pack', 'ana', 'ten', 'terminal');
select add_credit_checkout('lesson', '2027-03-02 10:00', 'ana', 'lesson');
select throws_code(
  $$ select booking.refund_pack('club', get_token('manager'), (get_latest_payment('pack')).id) $$,
  'forbidden', 'refund_pack raises forbidden for a manager'
);
select throws_field(
  $$ select booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id, amount => 30001) $$,
  'amount', 'refund_pack rejects an amount above the price of the pack'
);
select throws_field(
  $$ select booking.refund_pack('club', get_token('owner'), (get_latest_payment('lesson')).id) $$,
  'id', 'refund_pack rejects the payment of a booking'
);

-- A pack with one spent visit.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten', 'terminal');
select add_credit_checkout('lesson', '2027-03-02 10:00', 'ana', 'lesson');
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id, amount => 9000);
select is((read_credit('ana')).visits, 6::bigint, 'refund_pack of 30% of the price revokes 3 of 10 visits');
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id);
select is(
  format_ledger('ana'), 'grant 10, spend -1, revoke -3, revoke -6', 'refund_pack of the remainder revokes only the unspent visits'
);
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('lesson'), refund => 'all');
select is((read_credit('ana')).visits, 0::bigint, 'a visit that is returned to a fully refunded pack is revoked');
select has_no_violations('a full refund of a partly spent pack');

-- A pack with a visit that moved to a new lot.
\ir ../support/case.psql
select set_up_venue('{"packs": {"five": {"price": "400", "visits": 5, "valid_days": 20}}}'), add_customer('ana');
select add_paid_pack('pack', 'ana', 'five', 'cash'), add_credit_checkout('game', '2027-03-05 10:00', 'ana');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('game'), initiated_by => 'venue');
select is(
  (visits, cardinality(lots)), (5::bigint, 2), 'a visit that the venue returns near its expiry moves to a new lot'
) from read_credit('ana');
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id, amount => 8000);
select is(
  (read_credit('ana')).visits, 4::bigint, 'refund_pack of 20% of the price revokes 1 of 5 visits when the pack has two lots'
);
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id);
select is((read_credit('ana')).visits, 0::bigint, 'refund_pack of the remainder also revokes the visit in the new lot');
select has_no_violations('a refund of a pack that has two lots');

-- An open dispute.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten'), sync_dispute('pack');
select throws_code(
  $$ select booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id) $$,
  'payment_disputed', 'refund_pack raises payment_disputed for a disputed payment'
);

-- An inquiry.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten');
select sync_dispute('pack', 'warning_needs_response', '{"is_charge_refundable": true}');
select ok((lots[1]).frozen, 'an inquiry freezes the lot of a pack') from read_credit('ana');
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id);
select is(format_ledger('ana'), 'grant 10, revoke -10', 'refund_pack during an inquiry revokes the frozen visits');
select has_no_violations('a pack refund during an inquiry');

-- A partial refund that is queued during an inquiry, which becomes a lost dispute.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten');
select sync_dispute('pack', 'warning_needs_response', '{"is_charge_refundable": true}');
select from booking.refund_pack('club', get_token('owner'), (get_latest_payment('pack')).id, amount => 9000);
select sync_dispute('pack', 'lost', '{"amount": 6000}');
select is(
  format_ledger('ana'), 'grant 10, revoke -3', 'a lost dispute that repays part of a queued pack refund revokes no more visits'
);
select from booking.retry_refund('club', get_token('owner'), (get_latest_refund('pack')).id);
select is(
  (amount, format_ledger('ana')), (3000::bigint, 'grant 10, revoke -3'::text),
  'retry_refund requests the remainder of the pack refund, and revokes no more visits'
) from get_latest_refund('pack');
select sync_payment('pack', responses => array[build_response(200, build_stripe_refund(get_latest_refund('pack'), 'succeeded'))]);
select sync_dispute('pack', 'lost', '{"amount": 12000}');
select is((read_credit('ana')).visits, 5::bigint, 'a lost dispute revokes visits for the amount that exceeds the pack refund');
select has_no_violations('a pack refund and a lost dispute');

\ir ../support/teardown.psql
