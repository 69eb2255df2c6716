-- booking.report_balances
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(1);

-- A partly refunded booking with a balance due, and a fully paid booking.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-03 10:00'), add_refund('ana', 1000);
select add_paid_booking('ben', '2027-03-03 11:00'), pay_balance('ben');
select is(
  array(select due from booking.report_balances('club', get_token('owner'), "from" => '2027-03-03', "to" => '2027-03-03')),
  '{7000}', 'report_balances returns only the bookings that have a balance due'
);

\ir ../support/teardown.psql
