-- booking.get_payment
\ir ../support/setup.psql
\ir fixtures.psql
select plan(3);

-- A payment that Stripe settled in another currency.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), settle_payment('ana', 4500, 160, 'jpy');
select is(
  (settled_amount, settled_fee, settled_currency), (4500::bigint, 160::bigint, 'JPY'::text),
  'get_payment returns the amount, fee and currency that Stripe settled'
) from booking.get_payment('club', get_token('owner'), (get_latest_payment('ana')).id);

-- A disputed payment.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-02 10:00'), sync_dispute('ana');
select ok(
  (booking.get_payment('club', get_token('manager'), (get_latest_payment('ana')).id)).disputed,
  'get_payment sets disputed for a payment with an open dispute'
);

-- A payment with an inquiry.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-02 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}');
select ok(
  (booking.get_payment('club', get_token('manager'), (get_latest_payment('ana')).id)).disputed,
  'get_payment sets disputed for a payment with an open inquiry'
);

\ir ../support/teardown.psql
