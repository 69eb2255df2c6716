-- booking.list_booking_messages
\ir ../support/setup.psql
\ir fixtures.psql
select plan(1);

-- Two bookings.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00'), add_paid_booking('ben', '2027-03-05 11:00');
select publish_events();
select is(
  array(select kind from booking.list_booking_messages('club', get_token('owner'), get_booking_id('amara')) order by kind),
  '{confirmation,nudge,reminder}', 'list_booking_messages returns only that booking''s messages'
);

\ir ../support/teardown.psql
