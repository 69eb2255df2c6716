-- booking.renew_hold
\ir ../support/setup.psql
select plan(5);

-- Repeated renewals, with the default max_hold_minutes of 90.
\ir ../support/case.psql
select set_up_venue(), add_hold('amara', '2027-03-02 10:00'), advance_clock('9 minutes');
select is(
  (booking.renew_hold('club', get_token('amara'), get_id('amara'))).expires_at,
  '2027-03-01 09:19', 'renew_hold sets expires_at to hold_minutes from now'
);
select set_clock('2027-03-01 09:18');
select from booking.renew_hold('club', get_token('amara'), get_id('amara'));
select set_clock('2027-03-01 09:27');
select from booking.renew_hold('club', get_token('amara'), get_id('amara'));
select set_clock('2027-03-01 09:29');
select is(
  (booking.renew_hold('club', get_token('amara'), get_id('amara'))).expires_at,
  '2027-03-01 09:30', 'renew_hold does not extend into the last 60 minutes of max_hold_minutes, which are for checkout'
);
select start_checkout('amara'), advance_clock('55 minutes');
select from booking.renew_hold('club', get_token('amara'), get_id('amara'));
select set_clock('2027-03-01 10:30');
select is((read_hold('amara')).status, 'expired', 'renewals and a checkout do not extend a hold beyond max_hold_minutes');
select has_no_violations('renewals up to max_hold_minutes');

-- An expired hold whose slot another customer holds.
\ir ../support/case.psql
select set_up_venue(), add_hold('amara', '2027-03-02 10:00'), advance_clock('11 minutes'), add_hold('ivo', '2027-03-02 10:00');
select throws_code(
  $$ select booking.renew_hold('club', get_token('amara'), get_id('amara')) $$,
  'hold_expired', 'renew_hold rejects an expired hold with hold_expired'
);

\ir ../support/teardown.psql
