-- booking.list_bookings: the status filter
\ir ../support/setup.psql
select plan(7);

create function list_ids(status text, cursor uuid default null, token text default get_token('owner')) returns uuid[]
language sql return array(
  select b.id from unnest((booking.list_bookings('club', token, cursor => cursor::text, status => status)).items) b
);

-- A booking of each status, and a second confirmed one.
\ir ../support/case.psql
select set_up_venue(build_north_patch()), add_key('desk', 'manager'), add_key('north', 'manager', '{north}');
select add_desk_booking('done', '2027-03-01 10:00'), add_desk_booking('cancelled', '2027-03-02 09:00'),
  add_desk_booking('early', '2027-03-02 10:00'), add_desk_booking('late', '2027-03-02 11:00');
select from booking.finish_booking('club', get_token('owner'), get_booking_id('done'));
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('cancelled'));
select results_eq(
  $$ select list_ids(s) from unnest('{confirmed,completed,cancelled}'::text[]) s $$,
  $$
    values (array[get_booking_id('early'), get_booking_id('late')]), (array[get_booking_id('done')]),
      (array[get_booking_id('cancelled')])
  $$,
  'list_bookings returns only the bookings of the status, earliest first'
);
select is(list_ids('confirmed', get_booking_id('early')), array[get_booking_id('late')], 'list_bookings combines status and cursor');
select is(list_ids('confirmed', null, get_token('north')), '{}', 'list_bookings with a status hides other locations');
select from booking.move_booking('club', get_token('owner'), get_booking_id('early'), starts_at => '2027-03-02 12:00');
select is(
  list_ids('confirmed'), array[get_booking_id('late'), get_booking_id('early')],
  'list_bookings with a status orders a moved booking by its new start'
);
select throws_field($$ select list_ids('paid') $$, 'status', 'list_bookings rejects an unknown status');

-- A seat in a class that moves.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-02 10:00'), add_desk_booking('seat', '2027-03-02 10:00', 'clinic');
select from booking.move_class('club', get_token('owner'), get_id('clinic'), starts_at => '2027-03-03 10:00');
select is(
  cardinality((booking.list_bookings('club', get_token('owner'), "from" => '2027-03-03 00:00', status => 'confirmed')).items),
  1, 'list_bookings with a status finds a seat at its class''s new start'
);
update stored.bookings set hold_starts_at = '2027-03-02 10:00';
select results_eq(
  $$ select invariant from booking_ops.check_tenant('club') $$, array['booked_hold'],
  'check_tenant reports a booking whose hold_starts_at differs from its hold''s start'
);

\ir ../support/teardown.psql
