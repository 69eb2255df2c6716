-- The expire_credit job.
\ir ../support/setup.psql
\ir fixtures.psql
select plan(6);

-- One partly spent lot and one fully spent lot.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_customer('ben'), add_credit('ana', 5000, valid_days => 1);
select add_credit('ben', 3000, valid_days => 1);
select add_credit_checkout('ana_game', '2027-03-05 10:00', 'ana'), add_credit_checkout('ben_game', '2027-03-05 11:00', 'ben');
select set_clock('2027-03-02 09:00'), run_due_jobs();
select is(
  format_ledger('ana'), 'grant 5000, spend -3000, expire -2000', 'the expire_credit job expires only the unspent part of a lot'
);
select is(format_ledger('ben'), 'grant 3000, spend -3000', 'the expire_credit job adds no entry to a fully spent lot');
select has_no_violations('a lot expires');

-- A refund to an expired lot.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 5000, valid_days => 1);
select add_credit_checkout('game', '2027-03-05 10:00', 'ana');
select set_clock('2027-03-02 09:00'), run_due_jobs();
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('game'), refund => 'all');
select is(
  (read_credit('ana')).money, 3000::bigint, 'a refund to an expired lot is spendable, and the rest of the lot stays expired'
);
select run_due_jobs();
select is(
  format_ledger('ana'), 'grant 5000, spend -3000, expire -2000, return 3000, expire -3000 | grant 3000',
  'credit that is refunded to an expired lot moves to a new lot, which the expire_credit job does not expire'
);
select has_no_violations('a refund to an expired lot');

\ir ../support/teardown.psql
