-- booking.list_bookings
\ir ../support/setup.psql
select plan(2);

-- Three bookings, created out of start order.
\ir ../support/case.psql
select set_up_club(), add_customer('ana'), add_desk_booking('ben', '2027-03-03 10:00');
select add_desk_booking('cy', '2027-03-04 10:00');
select add_paid_booking('ana_game', '2027-03-02 10:00', caller => 'ana');
select results_eq(
  $$ select id
     from unnest(
       (booking.list_bookings('club', get_token('desk'), "from" => '2027-03-02 10:00', "to" => '2027-03-04 10:00')).items
     ) $$,
  array[get_booking_id('ana_game'), get_booking_id('ben')],
  'list_bookings returns the bookings that start in [from, to), earliest first'
);
select results_eq(
  $$ select id from unnest((booking.list_bookings('club', get_token('ana'))).items) $$, array[get_booking_id('ana_game')],
  'list_bookings returns only a customer''s own bookings to that customer'
);

\ir ../support/teardown.psql
