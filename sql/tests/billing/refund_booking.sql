-- booking.refund_booking
\ir ../support/setup.psql
\ir fixtures.psql
select plan(9);

-- A partial refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select throws_field(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 3001) $$,
  'amount', 'refund_booking rejects an amount above the amount paid'
);
select is(
  (status, refunded, due), ('confirmed'::text, 1000::bigint, 7000::bigint),
  'refund_booking refunds amount, and changes neither the status nor the balance due'
) from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 1000);
select has_no_violations('a partial refund');

-- An open dispute.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), sync_dispute('ana');
select throws_code(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 1) $$,
  'payment_disputed', 'refund_booking raises payment_disputed for a refund of a disputed payment'
);
select throws_code(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 1, as_credit => true) $$,
  'payment_disputed', 'refund_booking raises payment_disputed for as_credit for a disputed payment'
);

-- An inquiry during which Stripe allows no refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": false}');
select throws_code(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 3000) $$,
  'payment_disputed', 'refund_booking raises payment_disputed for a refund during an inquiry whose is_charge_refundable is false'
);

-- An inquiry during which Stripe allows a refund. The bank does not see credit, so it could still reverse the payment.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}');
select throws_code(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 3000, as_credit => true) $$,
  'payment_disputed', 'refund_booking raises payment_disputed for as_credit during an inquiry'
);

-- A dispute that was prevented by repaying the cardholder, before Stripe withdraws the funds.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'prevented', '{"payment_method_details": {"card": {"case_type": "resolution"}}}');
select throws_code(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 1, as_credit => true) $$,
  'payment_disputed', 'refund_booking raises payment_disputed for a payment whose prevented dispute has the case_type resolution'
);
select has_no_violations('a prevented dispute');

\ir ../support/teardown.psql
