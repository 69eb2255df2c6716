-- booking.cancel_booking, for a booking whose payment has a dispute or an inquiry.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(11);

-- An open dispute, with a cancellation policy that refunds the deposit.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cancellation": [{"notice_minutes": 60, "return_percent": 100}]}}');
select add_paid_booking('hugo', '2027-03-02 10:00'), sync_dispute('hugo');
select throws_code(
  $$ select booking.cancel_booking('club', get_token('owner'), get_booking_id('hugo'), refund => 'all') $$,
  'payment_disputed', 'cancel_booking raises payment_disputed for refund all for a disputed payment'
);
select is(
  (status, refunded), ('cancelled'::text, 0::bigint),
  'cancel_booking lets the customer cancel during a dispute, and refunds nothing'
) from booking.cancel_booking('club', get_token('hugo'), get_booking_id('hugo'));
select is(
  sync_payment('hugo'), 'refunds disputes intent', 'the sync_payment job does not send the policy''s refund during a dispute'
);
select has_no_violations('a cancellation during a dispute');

-- A dispute that was prevented at no cost.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-03 10:00'), sync_dispute('ana', 'prevented');
select is(
  (booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all')).refunded, 3000::bigint,
  'cancel_booking refunds a payment whose dispute was prevented at no cost'
);
select has_no_violations('a refund that follows a prevented dispute');

-- A dispute that was prevented by repaying the cardholder.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-03 10:00');
select sync_dispute(
  'ana', 'prevented', jsonb_build_object('balance_transactions', array[build_balance_transaction('txn_1', -3000, 0, 'usd')])
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all') $$,
  'payment_disputed', 'cancel_booking raises payment_disputed for refund all after a prevented dispute withdrew the funds'
);
select has_no_violations('a prevented dispute withdraws funds');

-- An inquiry during which Stripe allows a refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}');
select lives_ok(
  $$ select booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all') $$,
  'cancel_booking accepts refund all during an inquiry whose is_charge_refundable is true'
);
select is(
  sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}'), 'refunds disputes intent refund',
  'the sync_payment job sends a full refund during an inquiry'
);
select has_no_violations('a full refund during an inquiry');

\ir ../support/teardown.psql
