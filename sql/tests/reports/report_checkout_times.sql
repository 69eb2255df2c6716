-- booking.report_checkout_times
\ir ../support/setup.psql
select plan(1);

-- A hold that is checked out after 2 minutes, and paid 3 minutes later.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-03 10:00'), advance_clock('2 minutes'), start_checkout('ana');
select advance_clock('3 minutes'), pay_session('ana');
select is(
  array(
    select stage || ' ' || median_seconds from booking.report_checkout_times(
      'club', get_token('owner'), '2027-03-01', '2027-03-01'
    )
  ),
  '{hold_to_checkout 120,checkout_to_payment 180}',
  'report_checkout_times returns the median time before checkout and during checkout'
);

\ir ../support/teardown.psql
