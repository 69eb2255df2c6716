-- The sync_payment job, for refunds that were created in the Stripe Dashboard.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(24);

-- A deposit that is refunded in two parts.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-06 10:00');
select sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]);
select is(
  (status, refunded), ('confirmed'::text, 1000::bigint), 'a partial Dashboard refund is recorded, and the booking stays confirmed'
) from read_booking('ana');
select sync_payment('ana', refunds => array[build_dashboard_refund('re_2', 2000), build_dashboard_refund('re_1', 1000)]);
select is(
  (status, refunded), ('cancelled'::text, 3000::bigint), 'a Dashboard refund of the remainder cancels the booking'
) from read_booking('ana');
select has_no_violations('two Dashboard refunds');

-- A rate-limited refund of the whole payment, and a Dashboard refund of part of it.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select sync_payment('ana', responses => array[build_response(429)]);
select is((get_latest_refund('ana')).status, 'requested', 'the sync_payment job leaves a refund requested after HTTP 429');
select is(
  sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]), 'refunds disputes intent',
  'the sync_payment job does not send a full refund after a partial Dashboard refund'
);
select has_no_violations('a Dashboard refund overlaps an unsent refund');

-- A payment that was already refunded as credit.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_paid_booking('game', '2027-03-05 10:00', caller => 'ana');
select add_refund('game', 3000, as_credit => true), sync_payment('game', refunds => array[build_dashboard_refund('re_1', 1000)]);
select is(
  (format_ledger('ana'), format_alerts()), ('grant 3000, revoke -1000'::text, ''::text),
  'a Dashboard refund revokes credit that was granted for the same payment, and opens no alert'
);
select has_no_violations('a Dashboard refund revokes credit');

-- A payment that was already refunded as credit, which the customer has spent.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_paid_booking('first', '2027-03-05 10:00', caller => 'ana');
select add_refund('first', 3000, as_credit => true);
select add_credit_checkout('second', '2027-03-05 11:00', 'ana');
select sync_payment('first', refunds => array[build_dashboard_refund('re_1', 3000)]);
select is(
  format_alerts(), 'refunded_twice', 'a Dashboard refund opens refunded_twice when the credit for the same payment is spent'
);
select isnt_empty(
  $$ select * from booking_ops.check_tenant('club') $$, 'check_tenant reports a violation while refunded_twice is open'
);
select from booking.resolve_alert('club', get_token('owner'), (read_alert('refunded_twice')).id);
select has_no_violations('refunded_twice is resolved');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('second'), refund => 'all');
select is(
  (read_credit('ana')).money, 0::bigint, 'credit that a Dashboard refund could not revoke is revoked when it is returned'
);
select has_no_violations('returned credit is revoked');

-- A pack.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten');
select sync_payment('pack', refunds => array[build_dashboard_refund('re_1', 15000)]);
select is((read_credit('ana')).visits, 5::bigint, 'a Dashboard refund of half of a pack''s price revokes half of its visits');

-- A refund that is stuck after HTTP 500.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), add_refund('ana', 1000);
select sync_payment('ana', responses => array[build_response(500)]);
select advance_clock('1 day'), run_due_jobs(), advance_clock('1 hour');
select register_name('stuck_refund', (get_latest_refund('ana')).id);
select is(
  sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]), 'refunds disputes intent',
  'a Dashboard refund replaces a refund whose request returned HTTP 500'
);
select is(
  (kind, resolved_at), ('refund_stuck'::text, get_clock()),
  'a Dashboard refund resolves the refund_stuck alert of the refund that it replaces'
) from stored.alerts where subject_id = get_id('stuck_refund');
select has_no_violations('a Dashboard refund replaces a stuck refund');

-- A refund whose request returned HTTP 424.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), add_refund('ana', 1000);
select sync_payment('ana', responses => array[build_response(424)]);
select is(
  (status, failure), ('requested'::text, 'Stripe returned 424:'::text),
  'the sync_payment job leaves a refund requested after HTTP 424, and records the failure'
) from get_latest_refund('ana');
select is(
  sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]), 'refunds disputes intent',
  'a Dashboard refund replaces a refund whose request returned HTTP 424'
);
select has_no_violations('a Dashboard refund follows HTTP 424');

-- A refund that is stuck after a timeout.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), add_refund('ana', 1000);
select sync_payment('ana', responses => array[build_response(null)]), advance_clock('1 hour'), run_watch_money_job();
select is(
  sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]), 'refunds disputes intent',
  'a Dashboard refund replaces a timed-out refund that has a refund_stuck alert'
);
select has_no_violations('a Dashboard refund follows a timeout');

-- Stripe creates a refund after a Dashboard refund replaced it.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), add_refund('ana', 1000);
select build_stripe_refund(get_latest_refund('ana'), 'succeeded') as original_refund \gset
select sync_payment('ana', responses => array[build_response(500)]);
select sync_payment('ana', refunds => array[build_dashboard_refund('re_1', 1000)]);
select sync_payment('ana', refunds => array[:'original_refund'::jsonb]);
select is(
  format_alerts(), 'refunded_twice', 'the sync_payment job opens refunded_twice when Stripe lists a refund that was replaced'
);
select has_no_violations('a replaced refund succeeds');

\ir ../support/teardown.psql
