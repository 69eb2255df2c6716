-- booking.get_dispute
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
\ir ../notifications/fixtures.psql
select plan(4);

-- A dispute that is read from Stripe twice, for a customer who accepted the cancellation policy.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cancellation": [{"notice_minutes": 60, "return_percent": 100}]}}'), add_key('manager');
select add_hold('hugo', '2027-03-02 10:00');
select from booking.open_checkout('club', get_token('hugo'), get_id('hugo'), accept_policy => true);
select pay_deposit('hugo'), sync_dispute('hugo'), sync_dispute('hugo');
select is(
  (due_by, format_alerts()), ('2027-03-20'::timestamptz, 'dispute'::text),
  'get_dispute returns the evidence deadline, and the dispute has one alert'
) from booking.get_dispute('club', get_token('manager'), get_dispute_id('hugo'));
select alike(
  (booking.get_dispute('club', get_token('manager'), get_dispute_id('hugo'))).evidence ->> 'cancellation_policy_disclosure',
  '%at least 1 hour ahead returns 100\%%accepted it at 2027-03-01 09:00 UTC.',
  'get_dispute drafts evidence with the cancellation policy and the time of its acceptance'
);
select has_no_violations('a dispute');

-- A booking whose confirmation mail was sent.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), publish_events(), send_next_mail(250), sync_dispute('ana');
select matches(
  (booking.get_dispute('club', get_token('owner'), get_dispute_id('ana'))).evidence ->> 'access_activity_log',
  'mail.sent confirmation', 'get_dispute drafts evidence that lists the sent mail'
);

\ir ../support/teardown.psql
