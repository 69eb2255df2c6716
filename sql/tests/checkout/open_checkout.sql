-- booking.open_checkout
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(28);

-- A hold with a deposit.
\ir ../support/case.psql
select set_up_venue(), add_hold('felix', '2027-03-02 10:00'), advance_clock('5 minutes');
select is(
  (status, amount, expires_at), ('opening'::text, 3000::bigint, get_clock() + '55 minutes'),
  'open_checkout returns an opening checkout for the deposit, which expires in 55 minutes'
) from booking.open_checkout('club', get_token('felix'), get_id('felix'));
select is((read_hold('felix')).expires_at, get_clock() + '60 minutes', 'open_checkout extends the hold to 60 minutes');
select open_session('felix');
select is(
  array[
    request ->> 'idempotency_key', request #>> '{params,client_reference_id}',
    request #>> '{params,payment_intent_data,metadata,slotkeeper_payment}'
  ],
  array_fill((get_latest_payment('felix')).id::text, '{3}'),
  'open_checkout uses the payment id as idempotency key, client_reference_id and PaymentIntent metadata'
) from get_last_request() request;
select is(
  to_timestamp((get_last_request() #> '{params,expires_at}')::bigint), get_clock() + '55 minutes',
  'open_checkout sends Stripe the checkout''s expires_at'
);
select has_no_violations('open_checkout');

-- A repeated call.
\ir ../support/case.psql
select set_up_venue(), add_hold('felix', '2027-03-02 10:00'), advance_clock('5 minutes'), start_checkout('felix');
select set_clock('2027-03-01 09:20');
select from booking.renew_hold('club', get_token('felix'), get_id('felix'));
select (get_latest_payment('felix')).id as payment_id \gset
select is(
  (id, status), (:'payment_id'::uuid, 'open'::text), 'a repeated open_checkout returns the same open checkout'
) from booking.open_checkout('club', get_token('felix'), get_id('felix'));
select is(
  (read_hold('felix')).expires_at, '2027-03-01 10:05',
  'neither renew_hold nor a repeated open_checkout extends a hold in checkout'
);
select set_clock('2027-03-01 10:00');
select throws_code(
  $$ select booking.open_checkout('club', get_token('felix'), get_id('felix')) $$,
  'checkout_too_late', 'open_checkout raises checkout_too_late for a hold whose Checkout Session has reached expires_at'
);

-- A second Checkout Session, after the first expired early. The hold expires at 10:05.
\ir ../support/case.psql
select set_up_venue(), add_hold('lotte', '2027-03-02 11:00'), advance_clock('5 minutes'), start_checkout('lotte');
select deliver_stripe_event('checkout.session.expired', build_stripe_session('lotte', 'expired'));
select set_clock('2027-03-01 09:28:01');
select throws_code(
  $$ select booking.open_checkout('club', get_token('lotte'), get_id('lotte')) $$,
  'checkout_too_late', 'open_checkout raises checkout_too_late for a new Checkout Session for a hold with under 37 minutes left'
);
select set_clock('2027-03-01 09:28');
select is(
  (booking.open_checkout('club', get_token('lotte'), get_id('lotte'))).expires_at, '2027-03-01 10:00',
  'open_checkout opens a new Checkout Session with the original deadline when 37 minutes are left'
);
select has_no_violations('a second Checkout Session');

-- A call after Stripe rejected the first request.
\ir ../support/case.psql
select set_up_venue(), add_hold('pia', '2027-03-02 12:00');
select id as rejected_payment_id from booking.open_checkout('club', get_token('pia'), get_id('pia')) \gset
select run_job(get_id('pia'), build_response(400));
select isnt(
  (booking.open_checkout('club', get_token('pia'), get_id('pia'))).id, :'rejected_payment_id',
  'open_checkout creates a new payment, and so a new idempotency key, after Stripe rejects a request'
);

-- A hold whose deposit is paid.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00');
select throws_code(
  $$ select booking.open_checkout('club', get_token('ana'), get_id('ana')) $$,
  'hold_already_booked', 'open_checkout raises hold_already_booked for a hold whose deposit is paid'
);

-- accept_policy in two calls.
\ir ../support/case.psql
select set_up_venue(), add_hold('hugo', '2027-03-02 10:00');
select from booking.open_checkout('club', get_token('hugo'), get_id('hugo'), accept_policy => true);
select from booking.open_checkout('club', get_token('hugo'), get_id('hugo'), accept_policy => true);
select is(
  (select count(*) from stored.events where type = 'policy.accepted'), 1::bigint,
  'open_checkout logs policy.accepted once for two calls with accept_policy'
);

-- The customer's email.
\ir ../support/case.psql
select set_up_venue(), add_hold('zoe', '2027-03-02 14:00', email => 'zoë@example.com');
select add_hold('ivo', '2027-03-02 15:00', email => 'ivo.k+1@my-club.example.com');
select from booking.open_checkout('club', get_token('zoe'), get_id('zoe'));
select from booking.open_checkout('club', get_token('ivo'), get_id('ivo'));
select is(
  (get_latest_payment('zoe')).session_request ->> 'customer_email', null,
  'open_checkout omits customer_email for a non-ASCII address'
);
select is(
  (get_latest_payment('ivo')).session_request ->> 'customer_email', 'ivo.k+1@my-club.example.com',
  'open_checkout sets customer_email for an ASCII address'
);

-- A venue that offers konbini. The clock is at 18:00 in Tokyo.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"payment_methods": ["card", "konbini"]}}'), add_hold('next_week', '2027-03-08 10:00');
select add_hold('tomorrow', '2027-03-02 10:00');
select from booking.open_checkout('club', get_token('next_week'), get_id('next_week'));
select from booking.open_checkout('club', get_token('tomorrow'), get_id('tomorrow'));
select is(
  (get_latest_payment('next_week')).session_request -> 'managed_payments', '{"enabled": false}',
  'open_checkout disables Managed Payments'
);
select is(
  (get_latest_payment('next_week')).session_request -> 'payment_method_options', '{"konbini": {"expires_after_days": 2}}',
  'open_checkout ends a konbini voucher on the last whole day within delayed_hold_hours'
);
select is(
  (get_latest_payment('tomorrow')).session_request -> 'allowed_payment_method_types', '["card"]',
  'open_checkout omits konbini when a one-day voucher would expire after the start'
);

-- A venue with no Stripe account.
\ir ../support/case.psql
select register_name(
  'owner', null, booking_ops.apply_venue(build_venue('{"discount_codes": {"FREE": {"percent_off": 100}}}')) ->> 'owner_key'
);
select add_hold('ana', '2027-03-02 10:00', discount_code => 'FREE'), add_hold('ben', '2027-03-02 12:00');
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('ana'))).status, 'nothing_due',
  'open_checkout books a free hold without a Stripe account'
);
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('ana'))).booking_id, (read_booking('ana')).id,
  'a repeated open_checkout of a free hold returns the same booking'
);
select throws_code(
  $$ select booking.open_checkout('club', get_token('ben'), get_id('ben')) $$,
  'payments_not_set_up', 'open_checkout raises payments_not_set_up for a deposit at a venue that has no Stripe account'
);
select is_empty('table stored.payments', 'open_checkout creates no payment for a free hold or a rejected call');
select has_no_violations('a free booking');

-- An expired free hold.
\ir ../support/case.psql
select set_up_venue('{"discount_codes": {"FREE": {"percent_off": 100}}}');
select add_hold('ana', '2027-03-02 10:00', discount_code => 'FREE'), advance_clock('10 minutes');
select throws_code(
  $$ select booking.open_checkout('club', get_token('ana'), get_id('ana')) $$,
  'hold_expired', 'open_checkout raises hold_expired for an expired free hold'
);

-- A service with no deposit.
\ir ../support/case.psql
select set_up_venue(game => '{"deposit_percent": 0}'), add_hold('ana', '2027-03-02 10:00');
select from booking.open_checkout('club', get_token('ana'), get_id('ana'));
select is(
  array[paid, due], '{0,10000}', 'open_checkout books a hold with no deposit, and leaves the total due'
) from read_booking('ana');
select is_empty('table stored.payments', 'open_checkout creates no payment for a hold with no deposit');
select has_no_violations('a booking with no deposit');

\ir ../support/teardown.psql
