-- The sync_payment job, for disputes and inquiries.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(23);

-- A partial refund during an inquiry, followed by a refund of the remainder.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}'), add_refund('ana', 1000);
select is(
  sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}'), 'refunds disputes intent',
  'the sync_payment job queues a partial refund during an inquiry, because the bank can still reverse the whole payment'
);
select alike(
  (select detail from stored.alerts where subject_id = (get_latest_refund('ana')).id), '%inquiry%',
  'the alert of a queued partial refund names the inquiry as the cause'
);
select build_stripe_refund(get_latest_refund('ana'), 'succeeded') as first_refund \gset
select add_refund('ana', 2000);
select is(
  sync_payment(
    'ana', disputes => array[build_stripe_dispute('ana', 'warning_needs_response') || '{"is_charge_refundable": true}'],
    responses => array[
      build_response(200, :'first_refund'), build_response(200, build_stripe_refund(get_latest_refund('ana'), 'succeeded'))
    ]
  ),
  'refunds disputes intent refund refund',
  'the sync_payment job sends partial refunds during an inquiry once they total the whole payment'
);
select has_no_violations('two refunds during an inquiry');

-- A partial refund during an inquiry that closes.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_dispute('ana', 'warning_needs_response', '{"is_charge_refundable": true}'), add_refund('ana', 1000);
select is(
  sync_dispute('ana', 'warning_closed'), 'refunds disputes intent refund',
  'the sync_payment job sends a queued partial refund when the inquiry closes'
);
select has_no_violations('an inquiry closes');

-- A payment that was refunded as credit.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_paid_booking('game', '2027-03-05 10:00', caller => 'ana');
select add_refund('game', 3000, as_credit => true), sync_dispute('game', 'lost');
select is(
  format_ledger('ana'), 'grant 3000, revoke -3000', 'a lost dispute revokes credit that was granted for the same payment'
);
select sync_dispute('game', 'won');
select is(
  (format_ledger('ana'), format_alerts()), ('grant 3000, revoke -3000, restore 3000'::text, ''::text),
  'a lost dispute that is later won restores the revoked credit, and leaves no alert'
);
select sync_payment('game', refunds => array[build_dashboard_refund('re_1', 1000)]), sync_dispute('game', 'lost');
select sync_dispute('game', 'won');
select is((read_credit('ana')).money, 2000::bigint, 'a won dispute does not restore credit that a Dashboard refund revoked');
select has_no_violations('a dispute is lost and then won');

-- A refund that the cancellation policy grants during a dispute.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cancellation": [{"notice_minutes": 60, "return_percent": 100}]}}');
select add_paid_booking('ana', '2027-03-05 10:00'), sync_dispute('ana');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select sync_dispute('ana', 'lost');
select is(format_alerts(), 'dispute', 'a lost dispute resolves the refund_failed alert of the refund that it repaid');
select sync_dispute('ana', 'won');
select is(format_alerts(), 'refund_failed', 'a lost dispute that is later won reopens refund_failed');
select has_no_violations('a lost dispute that repaid a refund is won');

-- An appeal of a lost dispute that repaid a refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), sync_dispute('ana');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), initiated_by => 'venue');
select sync_dispute('ana', 'lost'), sync_dispute('ana', 'appeal_needs_response');
select is(
  (read_alert('refund_failed')).amount, 3000::bigint, 'an appeal reopens the alert of a refund that the lost dispute had repaid'
);
select has_no_violations('an appeal');

-- A dispute of a pack that is won.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten'), sync_dispute('pack');
select is((visits, (lots[1]).frozen), (0::bigint, true), 'a dispute freezes the lot of a pack') from read_credit('ana');
select sync_dispute('pack', 'won');
select is((read_credit('ana')).visits, 10::bigint, 'a won dispute unfreezes the lot of a pack');

-- Disputes of a pack that was half refunded.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten');
select sync_payment('pack', refunds => array[build_dashboard_refund('re_1', 15000)]);
select sync_dispute('pack', 'lost'), sync_dispute('pack', 'won');
select is(
  format_ledger('ana'), 'grant 10, revoke -5, revoke -5, restore 5',
  'a lost dispute that is later won restores only the visits that it revoked'
);
select sync_dispute('pack', 'lost', '{"amount": 6000}');
select is((read_credit('ana')).visits, 3::bigint, 'a lost dispute over 20% of a pack''s price revokes 2 of its 10 visits');
select sync_dispute('pack', 'lost', '{"id": "dp_2", "amount": 3000}');
select sync_dispute('pack', 'won', '{"id": "dp_2", "amount": 3000}');
select is(
  (read_credit('ana')).visits, 3::bigint,
  'a second dispute that is lost and then won restores its visits while the first stays lost'
);
select has_no_violations('two disputes of a pack');

-- A worker that resumes after its lease expired and another worker recorded the dispute as lost.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-06 11:00');
select kind, subject_id, lease from booking_ops.claim_job('club', (get_latest_payment('ana')).id) \gset
select booking_ops.advance_job('club', :'kind', :'subject_id', :'lease') - 'params' as refunds_request \gset
select booking_ops.advance_job(
  'club', :'kind', :'subject_id', :'lease', build_list_response() || :'refunds_request'
) -> 'step' as disputes_step \gset
select advance_clock('3 minutes'), sync_dispute('ana', 'lost');
select booking_ops.advance_job(
  'club', :'kind', :'subject_id', :'lease',
  build_list_response(build_stripe_dispute('ana', 'warning_closed')) || jsonb_build_object('step', :'disputes_step'::jsonb)
);
select is(
  (select status from stored.disputes), 'lost',
  'the sync_payment job ignores a stale dispute status from a worker whose lease expired'
);
select has_no_violations('a stale response');

\ir ../support/teardown.psql
