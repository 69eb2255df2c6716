-- Test-mode payments stop counting as money once a live-mode Stripe account starts.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(19);

-- Creates the venue and the customer ana, with test-mode payments for a partly refunded booking (test_game) and for a pack,
-- a booking paid from that pack (visit_game), and USD 7 of granted credit.
create function set_up_test_mode_payments() returns void language plpgsql as $$
begin
  perform set_up_venue('{"packs": {"ten": {"price": "300", "visits": 10}}}'), add_customer('ana');
  perform add_paid_booking('test_game', '2027-03-05 10:00', caller => 'ana'), settle_payment('test_game', 3000, 100, 'usd');
  perform add_refund('test_game', 500);
  perform sync_payment(
    'test_game', responses => array[build_response(200, build_stripe_refund(get_latest_refund('test_game'), 'succeeded'))]
  );
  perform add_paid_pack('pack', 'ana', 'ten'), add_credit_checkout('visit_game', '2027-03-05 11:00', 'ana');
  perform add_credit('ana', 700);
end $$;

-- Stores a live-mode account that starts in 5 minutes.
create function add_live_account() returns void language sql as $$
  select null::void from booking_ops.put_stripe_account(
    'club', 'live', 'sealed', 'two', livemode => true, starts_at => get_clock() + '5 minutes'
  )
$$;

-- Runs the watch_money job, and returns the ids of the bookings that have an open test_booking alert.
create function list_alerted_booking_ids() returns setof uuid language sql as $$
  select run_watch_money_job();
  select subject_id from stored.alerts where kind = 'test_booking' and resolved_at is null
$$;

-- Returns report_revenue's rows as text.
create function format_revenue() returns text language sql as $$
  select string_agg(concat_ws(' ', method, account, received, refunded, settled_net), ', ')
  from booking.report_revenue('club', get_token('owner'), '2027-03-01', '2027-03-02')
$$;

-- Before the live account starts.
\ir ../support/case.psql
select set_up_test_mode_payments(), add_live_account();
select alike(
  format_revenue(), '%stripe main 3000 500 2900%', 'report_revenue includes test-mode payments before a live account starts'
);
select is((read_credit('ana')).visits, 9::bigint, 'get_credit includes a test-mode pack before a live account starts');
select is_empty(
  'select list_alerted_booking_ids()', 'the watch_money job opens no test_booking alert before a live account starts'
);

-- Reports and credit after the live account starts.
\ir ../support/case.psql
select set_up_test_mode_payments(), add_live_account(), advance_clock('5 minutes');
select add_paid_booking('live_game', '2027-03-05 14:00', caller => 'ana');
select from booking.take_payment('club', get_token('owner'), get_booking_id('live_game'), 'cash');
select is(
  format_revenue(), 'cash 7000 0 0, stripe live 3000 0 0',
  'report_revenue excludes test-mode payments after a live account starts'
);
select is(
  string_agg(type || ' ' || amount, ', ' order by type collate "C", amount),
  'credit_grant 700, payment 3000, payment 7000, payment 10000',
  'get_statement excludes test-mode payments, their refunds and their credit after a live account starts'
) from booking.get_statement('club', get_token('ana'), get_id('ana')) where type <> 'booking';
select is(
  array(select holds from booking.report_checkout_times('club', get_token('owner'), '2027-03-01', '2027-03-01')), '{1,1}',
  'report_checkout_times excludes test-mode checkouts after a live account starts'
);
select is(
  (visits, money), (0::bigint, 700::bigint), 'get_credit excludes a test-mode pack after a live account starts'
) from read_credit('ana');
select is(
  array(select balance from booking.report_credit('club', get_token('owner'))), '{700}',
  'report_credit excludes a test-mode pack after a live account starts'
);
select has_no_violations('a live account starts');

-- Bookings with test-mode payments.
\ir ../support/case.psql
select set_up_test_mode_payments(), add_live_account(), advance_clock('5 minutes');
select add_paid_booking('live_game', '2027-03-05 14:00');
select bag_eq(
  'select list_alerted_booking_ids()', array[get_booking_id('test_game'), get_booking_id('visit_game')],
  'the watch_money job opens test_booking for each booking that a test-mode payment funded'
);
select from booking.refund_booking('club', get_token('owner'), get_booking_id('test_game'), amount => 100, as_credit => true);
select is(
  (get_latest_refund('test_game')).method, 'stripe',
  'refund_booking refunds a test-mode payment through Stripe, even with as_credit'
);
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('test_game'), refund => 'all');
select bag_eq(
  'select list_alerted_booking_ids()', array[get_booking_id('visit_game')],
  'cancel_booking resolves the booking''s test_booking alert'
);
select has_no_violations('a test-mode booking is cancelled');

-- A test-mode Checkout Session that is paid after the live account starts.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-05 13:00'), start_checkout('ana'), add_live_account(), advance_clock('5 minutes');
select is(pay_session('ana'), 'refunded', 'confirm_deposit refunds a test-mode payment after a live account starts');
select has_no_violations('a late test-mode payment');

-- Refunds of test-mode payments at the desk.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), add_failed_refund('ana', 3000);
select add_paid_booking('ben', '2027-03-05 11:00'), add_desk_refund('ben', 3000), add_live_account(), advance_clock('5 minutes');
select throws_field(
  $$ select booking.retry_refund('club', get_token('owner'), (get_latest_refund('ana')).id, at_desk => true) $$,
  'at_desk', 'retry_refund rejects at_desk for a test-mode payment after a live account starts'
);
select throws_code(
  $$ select booking.hand_back_refund('club', get_token('owner'), (get_latest_refund('ben')).id) $$,
  'refund_not_open', 'hand_back_refund raises refund_not_open for a test-mode payment after a live account starts'
);
select has_no_violations('a live account starts with test-mode refunds open');

-- A test-mode account that starts after the live account.
\ir ../support/case.psql
select set_up_venue(), add_live_account(), advance_clock('5 minutes');
select booking_ops.put_stripe_account(
  'club', 'sandbox', 'sealed', 'three', livemode => false, starts_at => get_clock() + '1 minute'
);
select advance_clock('1 minute'), add_hold('ana', '2027-03-05 15:00');
select from booking.open_checkout('club', get_token('ana'), get_id('ana'));
select is(
  (get_latest_payment('ana')).account, 'live', 'open_checkout uses the live account even if a test-mode account started later'
);

\ir ../support/teardown.psql
