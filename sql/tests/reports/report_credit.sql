-- booking.report_credit
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(2);

-- A partly spent lot, before and at its expiry.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 5000, valid_days => 1);
select add_credit_checkout('game', '2027-03-05 10:00', 'ana');
select is(
  array(select balance from booking.report_credit('club', get_token('owner'))), '{2000}',
  'report_credit returns the unspent balance of a lot'
);
select set_clock('2027-03-02 09:00');
select is_empty(
  $$ select * from booking.report_credit('club', get_token('owner')) $$,
  'report_credit excludes an expired lot before the expire_credit job runs'
);

\ir ../support/teardown.psql
