-- booking.link_provider
\ir ../support/setup.psql
select plan(24);
\ir fixtures.psql

-- A lesson that moves to the linked resource and away from it.
\ir ../support/case.psql
select set_up_providers(), add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{bruno}');
select is(count_bookings('kim'), 0, 'a linked provider does not see a booking on another resource');
select from booking.move_booking('club', get_token('desk'), get_booking_id('uma'), '2027-03-02 10:00', also => '{anouk}');
select is(count_bookings('kim'), 1, 'a linked provider sees a booking that moves to their resource');
select is((read_booking('uma')).provider_id, get_id('kim'), 'provider_id is the linked provider');
select register_name('feed', f.id, f.token) from booking.create_calendar_feed('club', get_token('kim'), resource => 'anouk') f;
select is(cardinality((booking.get_feed_calendar('club', get_token('feed'))).entries), 1, 'the provider''s feed has the booking');
select from booking.move_booking('club', get_token('desk'), get_booking_id('uma'), '2027-03-02 10:00', also => '{bruno}');
select is(count_bookings('kim'), 0, 'a linked provider does not see a booking that moves away');

-- A past lesson and an upcoming one, before a relink and a revocation.
\ir ../support/case.psql
select set_up_providers(), add_desk_booking('past', '2027-03-01 10:00', 'lesson', also => '{anouk}');
select add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{anouk}'), set_clock('2027-03-02 10:00');
select from booking.link_provider('club', get_token('owner'), get_id('kim'));
select from booking.link_provider('club', get_token('owner'), get_id('lee'), 'anouk');
select is(array[count_bookings('kim'), count_bookings('lee')], '{0,1}', 'a relink transfers only the bookings that have not ended');
select lives_ok($$ select booking.check_in('club', get_token('lee'), get_booking_id('uma')) $$, 'the linked provider checks in');
select from booking.revoke_key('club', get_token('owner'), get_id('lee'));
select is((read_booking('uma')).provider_id, null, 'revoke_key removes the provider from the resource''s bookings');
select is(
  (booking.link_provider('club', get_token('owner'), get_id('kim'), 'anouk')).resource, 'anouk',
  'link_provider accepts the resource of a revoked key'
);

-- A class and a series.
\ir ../support/case.psql
select set_up_providers(), add_class('clinic', '2027-03-02 10:00', also => '{anouk}');
select add_desk_booking('uma', '2027-03-02 10:00', 'clinic');
select from booking.create_series(
  'club', get_token('desk'), 'lesson', '15:00', '2027-03-02', count => 2, customer => build_contact('vic'), also => '{anouk}'
);
select isnt_empty($$ select booking.get_roster('club', get_token('kim'), get_id('clinic')) $$, 'the linked provider reads the roster');
select is_empty($$ select booking.get_roster('club', get_token('lee'), get_id('clinic')) $$, 'another provider does not');
select is(
  (select count(*) from booking.day_sheet('club', get_token('kim'), 'main', '2027-03-02', 8) s
   where s.resource = 'anouk' and s.series_id is not null),
  2::bigint, 'day_sheet lists the occurrences on the linked resource'
);

-- Explicit assignments.
\ir ../support/case.psql
select set_up_providers(), add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{anouk}');
select add_desk_booking('vic', '2027-03-02 10:00');
select is(
  (booking.assign_provider('club', get_token('desk'), get_booking_id('uma'), get_id('lee'))).provider_id, get_id('lee'),
  'an assignment takes precedence in provider_id'
);
select throws_code(
  $$ select booking.assign_provider('club', get_token('desk'), get_booking_id('vic'), get_id('kim')) $$,
  'provider_busy', 'assign_provider rejects a provider whose linked resource is booked at that time'
);

-- Push subscriptions.
\ir ../support/case.psql
select set_up_providers();
select from unnest('{kim,lee}'::text[]) p,
  booking.subscribe_to_push('club', get_token(p), 'https://example.com/' || p, repeat('B', 87), repeat('A', 22));
select add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{anouk}');
select from deliver_due_mail();
select results_eq(
  $$ select d.key_id from stored.messages m join stored.destinations d on d.id = m.destination_id $$,
  array[get_id('kim')], 'only the linked provider is notified of a booking'
);

-- Invalid requests.
\ir ../support/case.psql
select set_up_providers('{"locations": {"north": {"time_zone": "UTC"}}}'), add_key('north', 'provider', '{north}');
select throws_field(
  format('select booking.link_provider(''club'', get_token(''owner''), get_id(%L), %L)', name, resource),
  'resource', 'link_provider rejects ' || description
)
from (values
  ('lee', 'anouk', 'a resource that has a provider'), ('lee', 'nobody', 'an unknown resource'),
  ('desk', 'bruno', 'a manager''s key'), ('north', 'bruno', 'a key that is limited to another location')
) c (name, resource, description);

-- A linked resource that gains a location which the provider's key does not cover.
\ir ../support/case.psql
select set_up_providers('{"locations": {"north": {"time_zone": "UTC"}}}'), add_key('max', 'provider', '{main}');
select from booking.link_provider('club', get_token('owner'), get_id('max'), 'bruno');
select from booking.edit_venue(
  'club', get_token('owner'), (booking.get_venue('club', get_token('owner'))).version,
  '{"resources": {"court2": {"location": "north"}, "bruno": {"other_locations": ["north"]}}}'
);
select add_desk_booking('uma', '2027-03-02 10:00', 'lesson', 'court2', also => '{bruno}');
select throws_code(
  $$ select booking.get_booking('club', get_token('max'), get_booking_id('uma')) $$,
  'not_found', 'a linked provider cannot read a booking outside their key''s locations'
);
select is((read_booking('uma')).provider_id, null, 'provider_id omits a provider whose key does not cover the location');
select add_desk_booking('vic', '2027-03-02 15:00', 'lesson', 'court', also => '{bruno}');
select is((read_booking('vic')).provider_id, get_id('max'), 'the link still applies at the key''s locations');

-- A linked resource that is removed, and whose code is reused before any job runs.
\ir ../support/case.psql
select set_up_providers(), add_calendar('calendar', 'desk');
select jsonb_build_object('resources', v -> 'resources', 'services', v -> 'services') as venue
from booking_ops.export_venue('club') v \gset
select from booking.edit_venue(
  'club', get_token('owner'), (booking.get_venue('club', get_token('owner'))).version,
  '{"resources": {"anouk": null},
    "services": {"lesson": {"also": [{"resources": ["bruno"]}]}, "clinic": {"also": [{"resources": ["bruno"]}]}}}'
);
select from booking.edit_venue('club', get_token('owner'), (booking.get_venue('club', get_token('owner'))).version, :'venue');
select add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{anouk}');
select is(count_bookings('kim'), 0, 'a reused resource code does not restore the provider''s access');
select is_empty('select from stored.external_calendars', 'removing a resource deletes its external calendars');

\ir ../support/teardown.psql
