-- The sync_payment job, which reads a payment's refunds and disputes from Stripe, and sends requested refunds.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(23);

-- Paging and a failed read.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00');
select is(
  run_job(
    (get_latest_payment('ana')).id,
    build_response(200, '{"has_more": true, "data": [{"id": "re_1", "status": "pending", "amount": 1}]}'), build_list_response(),
    build_response(500)
  ),
  'refunds refunds disputes', 'the sync_payment job reads every page of refunds, and stops at a failed read'
);

-- A refund request that times out, although Stripe created the refund.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select is(
  sync_payment('ana', responses => array[build_response(null)]), 'refunds disputes intent refund',
  'the sync_payment job reads the payment''s state before it sends a refund'
);
select is(
  array[get_last_request() ->> 'idempotency_key', get_last_request() #>> '{params,amount}'],
  array[(get_latest_refund('ana')).id::text, '3000'],
  'the sync_payment job sends the full amount, with the refund''s id as idempotency key'
);
select advance_clock('2 days');
select is(
  sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'pending')]), 'refunds disputes intent',
  'the sync_payment job does not resend a timed-out refund that Stripe lists'
);
select advance_clock('1 day');
select is(
  run_job(
    (get_latest_payment('ana')).id, build_list_response(build_stripe_refund(get_latest_refund('ana'), 'succeeded')),
    build_list_response(), build_response(200)
  ),
  'refunds disputes intent', 'the sync_payment job polls a pending refund without an event'
);
select is((get_latest_refund('ana')).status, 'succeeded', 'the sync_payment job records the final status of a polled refund');
select has_no_violations('a refund request times out');

-- A refund that fails after it succeeded.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select sync_payment('ana', responses => array[build_response(200, build_stripe_refund(get_latest_refund('ana'), 'succeeded'))]);
select sync_payment(
  'ana',
  refunds => array[build_stripe_refund(get_latest_refund('ana'), 'failed') || '{"failure_reason": "expired_or_canceled_card"}']
);
select is(
  (status, failure), ('failed'::text, 'expired_or_canceled_card'::text),
  'the sync_payment job records the failure of a refund that had succeeded'
) from get_latest_refund('ana');
select sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'succeeded')]);
select is(
  (get_latest_refund('ana')).status, 'failed', 'the sync_payment job keeps a refund failed when a stale response says succeeded'
);
select has_no_violations('a refund fails after it succeeded');

-- Stripe rejects a refund.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select is(
  sync_payment('ana', responses => array[build_response(400)]), 'refunds disputes intent refund',
  'the sync_payment job stops after Stripe rejects a refund with HTTP 400'
);
select is(sync_payment('ana'), 'refunds disputes intent', 'the sync_payment job does not resend a rejected refund');
select is((read_hold('ana')).refunded, 0::bigint, 'a rejected refund does not count as refunded');
select is(format_alerts(), 'refund_failed', 'the sync_payment job opens a refund_failed alert for a rejected refund');
select has_no_violations('Stripe rejects a refund');

-- A server error, although Stripe created the refund.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select sync_payment('ana', responses => array[build_response(500)]);
select is(
  sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'succeeded')]), 'refunds disputes intent',
  'the sync_payment job does not resend a refund that Stripe created despite HTTP 500'
);
select has_no_violations('a refund succeeds despite HTTP 500');

-- A refund that Stripe delays.
\ir ../support/case.psql
select set_up_venue(), add_cancelled_paid_hold('ana', '2027-03-02 10:00');
select sync_payment(
  'ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'pending') || '{"pending_reason": "insufficient_funds"}']
);
select is(
  format_alerts(), 'refund_stuck', 'the sync_payment job opens an alert for a refund that is pending for insufficient funds'
);
select sync_payment(
  'ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'pending') || '{"pending_reason": "processing"}']
);
select is(format_alerts(), '', 'the sync_payment job resolves refund_stuck when Stripe starts to process the refund');
select sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'requires_action')]);
select sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'requires_action')]);
select is(
  (format_alerts(), (select count(*) from stored.events where type = 'refund.requires_action')),
  ('refund_stuck'::text, 1::bigint),
  'the sync_payment job opens an alert and logs one event for a refund that it reads twice in requires_action'
);
select sync_payment('ana', refunds => array[build_stripe_refund(get_latest_refund('ana'), 'canceled')]);
select is(
  (format_alerts(), (get_latest_refund('ana')).pending_reason), ('refund_failed'::text, null::text),
  'the sync_payment job replaces refund_stuck with refund_failed when Stripe cancels the refund'
);

-- A deposit and a balance that were paid to different Stripe accounts.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 11:00');
select booking_ops.put_stripe_account('club', 'next', 'resealed', 'two', livemode => false, starts_at => get_clock());
select pay_balance('ana');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all');
select run_job(id) from stored.payments order by id;
select is(
  array(select request ->> 'secrets' from stripe_requests order by position desc limit 2), '{resealed,sealed}',
  'the sync_payment job uses the secrets of the account that received each payment'
);
select has_no_violations('refunds on two accounts');

\ir ../support/teardown.psql
