-- booking.report_utilisation
\ir ../support/setup.psql
select plan(1);

-- One booking and one unpaid hold, on a court that is open for 12 hours.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), add_hold('ben', '2027-03-02 11:00');
select is(
  (open_minutes, booked_minutes), (720::bigint, 60::bigint),
  'report_utilisation counts the minutes of bookings, and not of unpaid holds'
) from booking.report_utilisation('club', get_token('owner'), "from" => '2027-03-02', "to" => '2027-03-02');

\ir ../support/teardown.psql
