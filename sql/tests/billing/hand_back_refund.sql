-- booking.hand_back_refund
\ir ../support/setup.psql
\ir fixtures.psql
select plan(7);

-- A refund that waits at the desk.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-05 10:00'), add_desk_refund('ana', 3000);
select is(
  (booking.hand_back_refund('club', get_token('manager'), (get_latest_refund('ana')).id)).status, 'succeeded',
  'hand_back_refund lets a manager set a desk refund to succeeded'
);
select throws_code(
  $$ select booking.hand_back_refund('club', get_token('manager'), (get_latest_refund('ana')).id) $$,
  'refund_not_open', 'hand_back_refund raises refund_not_open for a second call'
);
select has_no_violations('hand_back_refund');

-- A desk refund that was repaid in the Dashboard.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-05 10:00'), add_desk_refund('ana', 1000);
select register_name('desk_refund', (get_latest_refund('ana')).id);
select sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]);
select throws_code(
  $$ select booking.hand_back_refund('club', get_token('manager'), get_id('desk_refund')) $$,
  'refund_not_open', 'hand_back_refund raises refund_not_open for a refund that was repaid in the Dashboard'
);
select has_no_violations('a desk refund is repaid in the Dashboard');

-- A desk refund whose payment is disputed.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-05 10:00'), add_desk_refund('ana', 1000);
select sync_dispute('ana');
select throws_code(
  $$ select booking.hand_back_refund('club', get_token('manager'), (get_latest_refund('ana')).id) $$,
  'payment_disputed', 'hand_back_refund raises payment_disputed for a refund of a disputed payment'
);
select has_no_violations('a dispute of a payment with a desk refund');

\ir ../support/teardown.psql
