-- booking.create_hold: services that need several resources, or several capacity units of one.
\ir ../support/setup.psql
select plan(15);

-- Like set_up_club, with a second location (north) whose hall has capacity 2. The coach anouk works at both locations, and
-- needs 45 minutes to travel between them. tennis uses both capacity units of the hall, and pickleball uses one.
create function set_up_two_locations() returns void language sql
return set_up_club(jsonb_build_object(
  'locations', '{"north": {"time_zone": "UTC"}}'::jsonb,
  'resources', jsonb_build_object(
    'hall', build_resource('north') || '{"capacity": 2}', 'anouk', '{"other_locations": ["north"], "travel_minutes": 45}'::jsonb
  ),
  'services', '{
    "lesson": {"resources": ["court", "court2", "hall"]},
    "tennis": {"resources": ["hall"], "places": 2, "minutes": 60, "durations": [120], "price": "40"},
    "pickleball": {"resources": ["hall"], "minutes": 60, "price": "20"}
  }'::jsonb
));

-- A game and a lesson occupy both courts at the main location.
\ir ../support/case.psql
select set_up_two_locations(), add_hold('game', '2027-03-02 10:00');
select is((resource, also), ('court2'::text, '{anouk}'::text[]), 'create_hold assigns a free court and a coach to a lesson')
from booking.create_hold('club', get_token('desk'), 'lesson', '2027-03-02 10:00', build_contact('ivo'));
select is(
  get_remaining('2027-03-02 10:00', 'lesson'), 0,
  'availability lists no lesson when the free coach and the free court are at different locations'
);
select throws_without_changes(
  $$ select booking.create_hold('club', null, 'lesson', '2027-03-02 10:00', build_contact('ana')) $$,
  'slot_full', 'create_hold raises slot_full, and claims nothing, when the free coach and court are at different locations'
);
select is(get_remaining('2027-03-03 10:00', 'lesson'), 2, 'availability counts a coach who works at two locations once');
select has_no_violations('a game and a lesson occupy both courts at the main location');

-- A coach gives lessons at two locations on one day.
\ir ../support/case.psql
select set_up_two_locations(), add_desk_booking('ivo', '2027-03-02 10:00', 'lesson', 'court2', also => '{anouk}');
select throws_code(
  $$ select booking.create_hold('club', null, 'lesson', '2027-03-02 11:00', build_contact('ana'), resource => 'hall') $$,
  'slot_full', 'create_hold rejects a lesson at another location within travel_minutes after the coach''s last'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'lesson', '2027-03-02 09:00', build_contact('ana'), resource => 'hall') $$,
  'slot_full', 'create_hold rejects a lesson at another location within travel_minutes before the coach''s next'
);
select is(
  (booking.explain_time('club', null, 'lesson', '2027-03-02 11:00', resource => 'hall')).reason, 'buffer',
  'explain_time returns the reason buffer for a start within the coach''s travel_minutes'
);
select lives_ok(
  $$ select booking.create_hold(
    'club', get_token('desk'), 'lesson', '2027-03-02 11:00', build_contact('pia'), also => '{anouk}'
  ) $$,
  'create_hold needs no travel time between a coach''s lessons at one location'
);
select lives_ok(
  $$ select booking.create_hold(
    'club', get_token('desk'), 'lesson', '2027-03-02 13:00', build_contact('uma'), resource => 'hall'
  ) $$,
  'create_hold accepts a lesson at another location once travel_minutes have passed'
);
select has_no_violations('a coach gives lessons at two locations on one day');

-- Two services use different numbers of one resource's capacity units.
\ir ../support/case.psql
select set_up_two_locations();
select from booking.create_hold('club', null, 'pickleball', '2027-03-04 10:00', build_contact('ana'));
select is(
  (get_remaining('2027-03-04 10:00', 'tennis'), get_remaining('2027-03-04 10:00', 'pickleball')), (0, 1),
  'create_hold claims one of two capacity units for a service that needs one'
);
select register_name('ben', id)
from booking.create_hold('club', get_token('desk'), 'tennis', '2027-03-04 12:00', build_contact('ben'), minutes => 120);
select is(
  ((read_hold('ben')).price.total, get_remaining('2027-03-04 13:00', 'pickleball')), (8000::bigint, 0),
  'create_hold claims both capacity units for the requested minutes for a service with places 2'
);
select results_eq(
  $$ select to_char(starts_at, 'HH24:MI')
     from booking.availability('club', null, 'tennis', '2027-03-04 08:00', '2027-03-04 15:00', minutes => 120) $$,
  array['08:00', '14:00'], 'availability with minutes lists only the starts at which that whole length is free'
);
select has_no_violations('two services use different numbers of one resource''s capacity units');

\ir ../support/teardown.psql
