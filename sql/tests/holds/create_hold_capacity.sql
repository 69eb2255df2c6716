-- booking.create_hold: capacity and buffers
\ir ../support/setup.psql
select plan(25);

-- A resource of capacity 2.
\ir ../support/case.psql
select set_up_venue('{"services": {"long": {"resources": ["court"], "minutes": 120, "price": "1"}}}', court => '{"capacity": 2}');
select add_hold('first', '2027-03-02 10:00'), add_hold('second', '2027-03-02 11:00');
select is(get_remaining('2027-03-02 10:00', 'long'), 1, 'two consecutive holds use one capacity unit of a slot that spans both');
select add_hold('spanning', '2027-03-02 10:00', 'long');
select results_eq(
  $$ select starts_at from booking.availability('club', null, 'game', '2027-03-02 09:00', '2027-03-02 13:00') order by 1 $$,
  '{2027-03-02 09:00, 2027-03-02 12:00}'::timestamptz[], 'availability omits the starts that holds have filled'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('ben')) $$,
  'slot_full', 'create_hold rejects a third overlapping hold at capacity 2 with slot_full'
);
select from booking.cancel_hold('club', get_token('spanning'), get_id('spanning'));
select is(get_remaining('2027-03-02 11:00'), 1, 'cancel_hold releases one capacity unit of a full slot');
select has_no_violations('holds fill a resource of capacity 2');

-- Adjacent opening windows with capacities 3 and 1.
\ir ../support/case.psql
select set_up_venue(game => '{"minutes": 120}', court => '{"hours": [
  {"days": ["tue"], "from": "08:00", "to": "12:00", "capacity": 3}, {"days": ["tue"], "from": "12:00", "to": "14:00",
  "capacity": 1}
]}');
select results_eq(
  $$ select remaining from booking.availability('club', null, 'game', '2027-03-02', '2027-03-03') $$,
  array[3, 3, 3, 1, 1], 'availability uses the smaller capacity for a slot that spans two windows'
);
select add_hold('first', '2027-03-02 11:00');
select results_eq(
  $$ select remaining from booking.availability('club', null, 'game', '2027-03-02', '2027-03-03') $$,
  array[3, 3, 2], 'a hold that spans two windows uses a capacity unit in each'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('ben')) $$,
  'slot_full', 'create_hold rejects a hold that exceeds the smaller of two windows with slot_full'
);
select has_no_violations('a hold that spans two windows');

-- A service with two resources.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select is(get_remaining('2027-03-02 10:00'), 2, 'availability sums the capacity of the service''s resources');
select is(
  (booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ana'))).resource,
  'court', 'create_hold assigns the first resource in order of code'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ben'), resource => 'court') $$,
  'slot_full', 'create_hold rejects a named resource that is full, although another is free'
);
select is(
  (booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ben'))).resource,
  'hall', 'create_hold assigns the next resource when the first is full'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('cai')) $$,
  'slot_full', 'create_hold raises slot_full when every resource is full'
);

-- Dates beyond the horizon, on a court with capacity 3 on Mondays and 1 on Tuesdays.
\ir ../support/case.psql
select set_up_club('{"resources": {"court": {"hours": [
  {"days": ["mon"], "from": "08:00", "to": "22:00", "capacity": 3}, {"days": ["tue"], "from": "08:00", "to": "22:00"}
]}}}');
select add_desk_booking('monday', '2027-04-05 10:00', resource => 'court', override => true);
select add_desk_booking('tuesday', '2027-04-06 10:00', resource => 'court', override => true);
select throws_code(
  $$
    select booking.create_hold(
      'club', get_token('desk'), 'game', '2027-04-06 10:00', build_contact('theo'), 'court', override => true
    )
  $$,
  'slot_full', 'create_hold with override applies the weekday''s capacity beyond the horizon'
);
select throws_code(
  $$
    select booking.create_series(
      'club', get_token('desk'), 'game', '10:00', '2027-04-06', count => 2, customer => build_contact('vera'), resource => 'court'
    )
  $$,
  'series_conflict', 'create_series applies the weekday''s capacity beyond the horizon'
);
select lives_ok(
  $$
    select booking.confirm_hold('club', get_token('desk'), id, 'cash')
    from booking.create_hold(
      'club', get_token('desk'), 'game', '2027-04-05 10:00', build_contact('wim'), 'court', override => true
    )
  $$,
  'create_hold with override accepts a second booking on a weekday of capacity 3 beyond the horizon'
);
select has_no_violations('overrides beyond the horizon');

-- A buffer of 20 minutes after each booking.
\ir ../support/case.psql
select set_up_venue(court => '{"step_minutes": 5}', game => '{"buffer_after_minutes": 20}'),
  add_paid_booking('first', '2027-03-03 10:00');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-03 11:10', build_contact('yui')) $$,
  'slot_full', 'create_hold rejects a start inside another booking''s buffer with slot_full'
);
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-03 11:20', build_contact('yui')) $$,
  'create_hold accepts a start at the end of another booking''s buffer'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-03 08:45', build_contact('ben')) $$,
  'slot_full', 'create_hold rejects a hold whose own buffer overlaps a booking with slot_full'
);
select has_no_violations('holds next to a buffer');

-- Buffers at opening and closing time.
\ir ../support/case.psql
select set_up_venue(game => '{"buffer_before_minutes": 15, "buffer_after_minutes": 45}');
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-05 08:00', build_contact('ana')) $$,
  'create_hold accepts a buffer that starts before opening time'
);
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-05 19:00', build_contact('ben')) $$,
  'create_hold accepts a buffer that ends after closing time'
);
select has_no_violations('holds with buffers outside opening hours');

\ir ../support/teardown.psql
