-- The platform fee
\ir ../support/setup.psql
select plan(4);
\ir connect_fixtures.psql

-- A fee that changes after a payment has started.
\ir ../support/case.psql
select set_up_venue(), connect_account(fee_percent => '3.33'), add_hold('ana', '2027-03-02 10:00');
select booking.open_checkout('club', get_token('ana'), get_id('ana'));
select sync_account(build_account_response('active', fee_percent => '10'));
select results_eq(
  $$ select platform_fee, (session_request #> '{payment_intent_data,application_fee_amount}')::bigint
     from get_latest_payment('ana') $$,
  $$ select amount * 333 / 10000, amount * 333 / 10000 from get_latest_payment('ana') $$,
  'open_checkout fixes the fee, rounded down, on the payment and its request'
);

-- A currency whose amounts are multiples of 100.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"currency": "ISK"}}'), connect_account(fee_percent => '17.77');
select add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select ok(
  (select platform_fee > 0 and platform_fee % 100 = 0 from get_latest_payment('ana')), 'open_checkout sets a fee in whole ISK'
);

-- Stripe reports another fee than the payment fixed.
\ir ../support/case.psql
select set_up_venue(), connect_account(), add_paid_booking('ana', '2027-03-02 10:00');
select run_job((get_latest_payment('ana')).id, build_list_response(), build_list_response(), build_response(200, jsonb_build_object(
  'latest_charge', jsonb_build_object('id', 'ch_1', 'balance_transaction', jsonb_build_object(
    'id', 'txn_1', 'amount', p.amount, 'fee', 11, 'currency', lower(p.currency), 'created', 1803891600,
    'fee_details', '[{"type": "stripe_fee", "amount": 10}, {"type": "application_fee", "amount": 1}]'::jsonb
  ))
))) from get_latest_payment('ana') p;
select results_eq(
  $$ select settled_fee, settled_platform_fee, settled_platform_fee_refunded
     from booking.get_payment('club', get_token('owner'), (get_latest_payment('ana')).id) $$,
  $$ values (11::bigint, 1::bigint, 0::bigint) $$, 'get_payment returns the fee that Stripe reported'
);
select results_eq(
  $$ select invariant from booking_ops.check_tenant('club') $$, array['platform_fee'],
  'check_tenant reports a collected fee that differs from the payment''s'
);

\ir ../support/teardown.psql
