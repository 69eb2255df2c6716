-- booking.submit_evidence
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(12);

-- A caller without permission, and an invalid statement.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_paid_booking('hugo', '2027-03-02 10:00'), sync_dispute('hugo');
select throws_code(
  $$ select booking.submit_evidence('club', get_token('manager'), get_dispute_id('hugo')) $$,
  'forbidden', 'submit_evidence raises forbidden for a manager'
);
select throws_field(
  $$ select booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'), statement => repeat('x', 20001)) $$,
  'statement', 'submit_evidence rejects a statement of more than 20000 characters'
);

-- A request that times out, is then rejected, and is then accepted. The dispute also blocks a refund, which has its own alert.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('hugo', '2027-03-02 10:00'), sync_dispute('hugo');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('hugo'), initiated_by => 'venue');
select from booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'), statement => 'He attended.');
select sync_payment('hugo', responses => array[build_response(null)]);
select get_last_request() as first_request \gset
select from booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'));
select sync_payment('hugo', responses => array[build_response(400)]);
select is(get_last_request(), :'first_request', 'a second submit_evidence after a timeout repeats the identical request');
select is(
  (submitting, failure is null), (false, false), 'evidence that Stripe rejects sets failure and clears submitting'
) from booking.get_dispute('club', get_token('owner'), get_dispute_id('hugo'));
select from booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'));
select sync_payment(
  'hugo',
  responses => array[
    build_response(200, build_stripe_dispute('hugo', 'under_review')),
    build_list_response(build_stripe_dispute('hugo', 'under_review')), build_response(200)
  ]
);
select is(
  (submitted_at, format_alerts()), (get_clock(), 'refund_failed'::text),
  'evidence that Stripe accepts sets submitted_at and resolves only the dispute''s alert'
) from booking.get_dispute('club', get_token('owner'), get_dispute_id('hugo'));
select throws_code(
  $$ select booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo')) $$,
  'dispute_closed', 'submit_evidence raises dispute_closed for a second submission'
);
select has_no_violations('submit_evidence');

-- Stripe replays its response to the evidence after the dispute is lost.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('hugo', '2027-03-02 10:00'), sync_dispute('hugo');
select from booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'));
select sync_payment('hugo', responses => array[build_response(null)]);
select sync_payment(
  'hugo', disputes => array[build_stripe_dispute('hugo', 'lost')],
  responses => array[
    build_response(200, build_stripe_dispute('hugo', 'under_review')), build_list_response(build_stripe_dispute('hugo', 'lost')),
    build_response(200)
  ]
);
select is(
  (status, submitting), ('lost'::text, false),
  'a replayed response to submit_evidence does not change the status of a lost dispute'
) from booking.get_dispute('club', get_token('owner'), get_dispute_id('hugo'));
select has_no_violations('a replayed response to evidence');

-- An appeal.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('hugo', '2027-03-02 10:00'), sync_dispute('hugo', 'appeal_needs_response');
select throws_code(
  $$ select booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo')) $$,
  'dispute_closed', 'submit_evidence raises dispute_closed for an appeal'
);

-- A Visa compliance case.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('hugo', '2027-03-02 10:00');
select sync_payment(
  'hugo',
  disputes => array[jsonb_set(
    build_stripe_dispute('hugo'), '{evidence_details,enhanced_eligibility}',
    '{"visa_compliance": {"status": "requires_fee_acknowledgement"}}'
  )]
);
select throws_code(
  $$ select booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo')) $$,
  'dispute_closed', 'submit_evidence raises dispute_closed for a compliance case whose fee is not acknowledged'
);
select sync_payment(
  'hugo',
  disputes => array[jsonb_set(
    build_stripe_dispute('hugo'), '{evidence_details,enhanced_eligibility}', '{"visa_compliance": {"status": "fee_acknowledged"}}'
  )]
);
select ok(
  (booking.submit_evidence('club', get_token('owner'), get_dispute_id('hugo'))).submitting,
  'submit_evidence accepts a compliance case once its fee is acknowledged in the Dashboard'
);

\ir ../support/teardown.psql
