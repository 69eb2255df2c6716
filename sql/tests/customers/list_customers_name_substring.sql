-- booking.list_customers: searching for part of a name.
\ir ../support/setup.psql
select plan(1);

-- Two customers that desk bookings created.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('leif', '2027-03-01 17:00'), add_desk_booking('amara', '2027-03-01 10:00');
select results_eq(
  $$ select name from unnest((booking.list_customers('club', get_token('desk'), search => 'EIF')).items) $$, array['Leif'],
  'list_customers matches the end of a name, ignoring case'
);

\ir ../support/teardown.psql
