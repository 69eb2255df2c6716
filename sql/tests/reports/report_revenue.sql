-- booking.report_revenue
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(4);

-- A card deposit with a refund in Tokyo, where the date is 2027-03-02, and a credit deposit with a cash balance in UTC.
\ir ../support/case.psql
select set_clock('2027-03-01 16:00'), set_up_venue(build_north_patch(), time_zone => 'Asia/Tokyo'), add_customer('ana');
select add_key('north_manager', 'manager', '{north}');
select add_paid_booking('card_game', '2027-03-03 01:00', resource => 'court'), settle_payment('card_game', 4500, 160, 'jpy');
select add_refund('card_game', 1000);
select sync_payment('card_game', responses => array[build_response(
  200, build_stripe_refund(get_latest_refund('card_game'), 'succeeded')
    || jsonb_build_object('balance_transaction', build_balance_transaction('txn_2', -1520, 0, 'jpy'))
)]);
select add_credit('ana', 5000), add_hold('cash_game', '2027-03-03 10:00', resource => 'hall', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('cash_game'), use_credit => true);
select from booking.take_payment('club', get_token('north_manager'), get_booking_id('cash_game'), method => 'cash');
select is(
  array(
    select concat_ws(' ', day, location, method, account, received, refunded, settled_currency, settled_net)
    from booking.report_revenue('club', get_token('owner'), '2027-03-01', '2027-03-02')
  ),
  array['2027-03-01 north cash 7000 0 0', '2027-03-02 main stripe main 3000 1000 JPY 2820'],
  'report_revenue returns priced and settled amounts by local date, and excludes spent credit'
);
select is(
  array(select location from booking.report_revenue('club', get_token('north_manager'), '2027-03-01', '2027-03-02')), '{north}',
  'report_revenue returns only the locations of a manager''s API key'
);
select has_no_violations('a settled refund and a cash payment');

-- A provider.
\ir ../support/case.psql
select set_up_venue(), add_key('provider');
select throws_code(
  $$ select booking.report_revenue('club', get_token('provider'), '2027-03-01', '2027-03-02') $$,
  'forbidden', 'report_revenue raises forbidden for a provider'
);

\ir ../support/teardown.psql
