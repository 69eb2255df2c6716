-- booking.get_credit
\ir ../support/setup.psql
\ir fixtures.psql
select plan(6);

-- Money credit and visits.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', 2000), add_credit('ana', 500), add_credit('ana', pack => 'ten');
select is(
  (money, visits, cardinality(lots)), (2500::bigint, 10::bigint, 3),
  'get_credit sums money and visits separately, and lists each lot'
) from booking.get_credit('club', get_token('ana'), get_id('ana'));

-- Callers without access to the customer.
\ir ../support/case.psql
select set_up_venue(), add_key('provider'), add_customer('ana'), add_customer('eve'), add_credit('eve', 9000);
select add_paid_booking('guest', '2027-03-04 10:00', email => 'eve@example.com');
select throws_code(
  $$ select booking.get_credit('club', get_token('guest'), get_id('eve')) $$,
  'forbidden', 'get_credit raises forbidden for the token of a hold that has the customer''s email'
);
select throws_code(
  $$ select booking.get_credit('club', get_token('provider'), get_id('eve')) $$,
  'forbidden', 'get_credit raises forbidden for a provider'
);
select throws_code(
  $$ select booking.get_credit('club', get_token('ana'), get_id('eve')) $$,
  'not_found', 'get_credit raises not_found for another customer'
);

-- The expiry of a lot, before the expire_credit job runs.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 5000, valid_days => 1);
select add_credit_checkout('game', '2027-03-05 10:00', 'ana');
select set_clock('2027-03-02 08:59:59.999999'), run_due_jobs();
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).money, 2000::bigint,
  'get_credit counts a lot until the microsecond before expires_at'
);
select set_clock('2027-03-02 09:00');
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).money, 0::bigint, 'get_credit excludes a lot from expires_at on'
);

\ir ../support/teardown.psql
