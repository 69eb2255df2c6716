-- booking.schedule_class
\ir ../support/setup.psql
select plan(14);

-- Staff schedule a class and book two of its seats.
\ir ../support/case.psql
select set_up_club();
select register_name('clinic', id) from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 18:00');
select add_desk_booking('ivo', '2027-03-04 18:00', 'clinic'), add_desk_booking('petra', '2027-03-04 18:00', 'clinic');
select is(get_remaining('2027-03-04 18:00', 'clinic'), 4, 'availability lists the unsold seats of a class from schedule_class');
select set_eq(
  $$ select resource::text from stored.claims where owner_id = get_id('clinic') $$, array['court', 'anouk'],
  'schedule_class claims a court and a coach'
);
select is(
  (select count(*) from stored.claims where resource in ('court', 'court2', 'anouk', 'bruno')), 2::bigint,
  'schedule_class claims each resource once, and booked seats add no claims on them'
);
select has_no_violations('staff schedule a class and book two of its seats');

-- Staff schedule a second class for a coach at the same time.
\ir ../support/case.psql
select set_up_club('{"services": {"junior": {
  "resources": ["court", "court2"], "also": [{"resources": ["anouk"]}], "minutes": 60, "price": "10", "seats": 1
}}}');
select add_class('junior', '2027-03-04 09:00', 'junior');
select throws_without_changes(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 09:00', also => '{anouk}') $$,
  'slot_full', 'schedule_class rejects a coach who has an empty class at that time with slot_full'
);
select add_desk_booking('kim', '2027-03-04 09:00', 'junior');
select throws_code(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 09:00', also => '{anouk}') $$,
  'slot_full', 'schedule_class rejects a coach who has a full class at that time with slot_full'
);
select has_no_violations('staff schedule a second class for a coach at the same time');

-- Staff schedule a class for several weeks. Both coaches are busy on 2027-03-09.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-09 18:00'), add_desk_booking('leif', '2027-03-09 18:00', 'lesson');
select throws_without_changes(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-02 18:00', weeks => 3, override => true) $$,
  'series_conflict', 'schedule_class raises series_conflict, and schedules nothing, when one of its weeks has a conflict'
);
select is(
  (select count(*) from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-11 18:00', weeks => 4)), 4::bigint,
  'schedule_class schedules every week, including those beyond the horizon'
);
select has_no_violations('staff schedule a class for several weeks');

-- A provider who has a booking.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_paid_booking('cy', '2027-03-10 12:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('cy'), get_id('kai'));
select throws_code(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-10 12:00', provider_id => get_id('kai')) $$,
  'provider_busy', 'schedule_class rejects a provider who has an overlapping booking with provider_busy'
);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_club();
select throws_field(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-12 18:00', weeks => 105) $$,
  'weeks', 'schedule_class rejects more than 104 weeks'
);
select throws_field(
  $$ select booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-12 18:00', seats => 1001) $$,
  'seats', 'schedule_class rejects more than 1000 seats'
);
select throws_field(
  $$ select booking.schedule_class('club', get_token('desk'), 'game', '2027-03-12 18:00') $$,
  'service', 'schedule_class rejects a service that is not a class'
);

\ir ../support/teardown.psql
