-- booking_ops.confirm_deposit
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(19);

-- An active hold.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'), 'booked',
  'confirm_deposit books an active hold'
);
select is(
  (status, paid, due), ('confirmed'::text, 3000::bigint, 7000::bigint),
  'confirm_deposit records the deposit, and leaves the balance due'
) from read_booking('ana');
select count(*) as event_count from stored.events \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'), 'booked',
  'a repeated confirm_deposit returns booked again'
);
select is((select count(*) from stored.events), :'event_count', 'a repeated confirm_deposit logs no event');
select has_no_violations('confirm_deposit');

-- An unknown Checkout Session.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking_ops.confirm_deposit('club', 'main', 'cs_x', payment_intent => 'pi', amount => 1, currency => 'usd') $$,
  'not_found', 'confirm_deposit raises not_found for an unknown session_id'
);

-- An amount that differs from the deposit.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 2999, currency => 'usd'),
  'refunded', 'confirm_deposit refunds a payment of the wrong amount'
);
select is((get_latest_refund('ana')).amount, 2999::bigint, 'confirm_deposit refunds the amount that was received');
select count(*) as event_count from stored.events \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 2999, currency => 'usd'),
  'refunded', 'a repeated confirm_deposit of the wrong amount returns refunded again'
);
select is((select count(*) from stored.events), :'event_count', 'a repeated confirm_deposit of the wrong amount logs no event');
select has_no_violations('a payment of the wrong amount');

-- A currency that differs from the deposit's.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'eur'),
  'refunded', 'confirm_deposit refunds a payment in the wrong currency'
);
select is((get_latest_refund('ana')).currency, 'EUR', 'confirm_deposit refunds in the currency that was received');
select has_no_violations('a payment in the wrong currency');

-- A cancelled hold whose slot is available.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select (get_latest_payment('ana')).session_id \gset
select from booking.cancel_hold('club', get_token('ana'), get_id('ana'));
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of a cancelled hold, even if its slot is available'
);
select has_no_violations('the payment of a cancelled hold');

-- A first Checkout Session that is paid after a second one booked the hold.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select (get_latest_payment('ana')).session_id \gset
select deliver_stripe_event('checkout.session.expired', build_stripe_session('ana', 'expired')), pay_deposit('ana');
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds a second deposit for one booking'
);
select is(
  array[paid, refunded, due], '{6000,3000,7000}', 'confirm_deposit does not apply a second deposit to the balance'
) from read_booking('ana');
select has_no_violations('a second deposit');

\ir ../support/teardown.psql
