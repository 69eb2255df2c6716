-- booking.close_resources: its limits, and the exact time that it closes.
\ir ../support/setup.psql
select plan(8);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_club(build_north_patch());
select throws_code(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-10', '2028-03-12') $$,
  'range_too_long', 'close_resources rejects a range of more than 366 days with range_too_long'
);
select throws_field(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-10', '2027-03-11', resources => '{hall}') $$,
  'resources', 'close_resources rejects a resource of another location'
);

-- A manager of one location, and a coach who has a lesson at another.
\ir ../support/case.psql
select set_up_club(merge_patch(build_north_patch(), '{
  "resources": {"anouk": {"other_locations": ["north"]}}, "services": {"lesson": {"resources": ["court", "court2", "hall"]}}
}'));
select add_key('main_manager', 'manager', locations => '{main}'), add_desk_booking('ana', '2027-03-06 10:00', 'lesson', 'hall');
select throws_without_changes(
  $$ select booking.close_resources(
    'club', get_token('main_manager'), 'main', '2027-03-06', '2027-03-07', '{anouk}', action => 'credit'
  ) $$,
  'forbidden', 'close_resources raises forbidden when it would cancel a booking outside the API key''s locations'
);

-- A day with 1001 claims. All but one are copies, because creating that many holds is slow.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-04 11:00');
insert into stored.claims
select duplicate.*
from stored.claims c, generate_series(1, 1000) n,
     jsonb_populate_record(c, jsonb_build_object('owner_id', md5(n::text)::uuid, 'exclusive', false)) duplicate;
select throws_code(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-04', '2027-03-05') $$,
  'too_many', 'close_resources rejects a closure that affects more than 1000 claims with too_many'
);

-- A closure begins when two 90-minute holds end, inside their last 60-minute slot.
\ir ../support/case.psql
select set_up_club('{"services": {"clinic": {"minutes": 90}}}', game => '{"durations": [90]}');
select add_class('clinic', '2027-03-04 10:00'), add_hold('seat', '2027-03-04 10:00', 'clinic');
select register_name('game', id, token)
from booking.create_hold('club', null, 'game', '2027-03-04 10:00', build_contact('game'), minutes => 90);
select from booking.close_resources('club', get_token('desk'), 'main', '2027-03-04 11:30', '2027-03-04 13:00');
-- apply_venue checks active holds against closed time again.
select set_up_club('{"services": {"clinic": {"minutes": 90, "price": "25"}}}');
select is(
  ((read_hold('seat')).status, (read_hold('game')).status), ('active'::text, 'active'::text),
  'close_resources leaves a hold active when the closure begins at its end, inside its last slot'
);
select has_no_violations('a closure begins when two 90-minute holds end, inside their last 60-minute slot');

-- A closure from the first 01:30 to the second on the day that daylight saving time ends in New York.
\ir ../support/case.psql
select set_clock('2027-11-01');
select set_up_club(
  game => '{"minutes": 30, "resources": ["court"]}', time_zone => 'America/New_York',
  resource => build_hours('00:00', '24:00') || '{"step_minutes": 30}'
);
select from booking.close_resources('club', get_token('desk'), 'main', '2027-11-07 05:30Z', '2027-11-07 06:30Z');
select results_eq(
  $$ select to_char(starts_at, 'HH24:MI')
     from booking.availability('club', null, 'game', '2027-11-07 05:00Z', '2027-11-07 07:00Z') $$,
  array['05:00', '06:30'], 'close_resources closes exactly the given instants in a repeated local hour'
);
select is(
  (select starts_at from booking.list_closures('club', get_token('desk'), 'main')), '2027-11-07 05:30Z',
  'list_closures returns the given start of a closure in a repeated local hour'
);

\ir ../support/teardown.psql
