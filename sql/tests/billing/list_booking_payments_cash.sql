-- booking.list_booking_payments: a payment at the desk.
\ir ../support/setup.psql
select plan(1);

-- A cancelled booking that was paid in cash.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-03 10:00', payment => 'cash');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  array(select method from booking.list_booking_payments('club', get_token('desk'), get_booking_id('ana'))), '{cash}',
  'list_booking_payments shows a manager the cash payment of a cancelled booking'
);

\ir ../support/teardown.psql
