-- booking.list_payments
\ir ../support/setup.psql
select plan(3);

-- One paid payment, and one whose Stripe event has not arrived.
\ir ../support/case.psql
select set_up_venue(), add_key('manager', locations => '{main}'), add_paid_booking('ana', '2027-03-02 11:00');
select add_hold('noor', '2027-03-02 10:00'), start_checkout('noor'), advance_clock('15 minutes');
select is(
  array(select session_id from unnest((booking.list_payments('club', get_token('manager'), status => 'pending')).items)),
  array[(get_latest_payment('noor')).session_id],
  'list_payments with status pending returns only the unpaid payment, with its session_id'
);
select is(
  array(select order_id from unnest((booking.list_payments('club', get_token('manager'))).items)),
  array[get_id('noor'), get_id('ana')], 'list_payments returns the newest payment first'
);
select throws_field(
  $$ select booking.list_payments('club', get_token('manager'), status => 'unknown') $$,
  'status', 'list_payments rejects an unknown status'
);

\ir ../support/teardown.psql
