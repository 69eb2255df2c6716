-- booking_ops.apply_venue: its effect on existing holds and bookings
\ir ../support/setup.psql
select plan(26);

-- Sets up a court of capacity 2 that a booking (amara) and a hold (ivo) fill at 10:00 on 2027-03-02.
create function set_up_full_court() returns void language sql as $$
  select set_up_venue(court => '{"capacity": 2}');
  select add_paid_booking('amara', '2027-03-02 10:00'), add_hold('ivo', '2027-03-02 10:00')
$$;

-- Sets up the club in London with a visitor's booking (ana) and a series of two occurrences (weekly).
create function set_up_booking_and_series() returns void language sql as $$
  select set_up_club(time_zone => 'Europe/London');
  select add_paid_booking('ana', '2027-03-03 19:00');
  select register_name('weekly', id)
  from booking.create_series(
    'club', get_token('desk'), 'game', '18:00', '2027-03-02', count => 2, customer => build_contact('weekly'), resource => 'court'
  )
$$;

-- Each change that conflicts with a booking and a hold.
\ir ../support/case.psql
select set_up_full_court();
select set_eq(
  format(
    $$ select * from jsonb_to_recordset(query_with_rollback('select', %L)::jsonb) s (kind text, id uuid, reason text) $$,
    format($$ select booking_ops.apply_venue(build_venue(%L, court => %L)) -> 'stranded' $$, patch, court)
  ),
  format($$ values ('booking', get_booking_id('amara'), %1$L), ('hold', get_id('ivo'), %1$L) $$, reason),
  format('apply_venue reports the booking and the hold as %s after %s', reason, label)
)
from (values
  ('a reduction in capacity', '{}'::jsonb, '{}'::jsonb, 'over_capacity'),
  ('a reduction in opening hours', '{}', build_hours('08:00', '10:30'), 'closed'),
  ('a closure', '{}', '{"closures": [{"from": "2027-03-02", "to": "2027-03-02"}]}', 'closed'),
  ('a change of the resource''s location', build_north_patch(), '{"location": "north"}', 'resource_moved'),
  ('the removal of the service', '{"services": null}', '{}', 'service_removed'),
  ('the removal of the resource', '{"services": null, "resources": null}', '{}', 'resource_removed')
) changes (label, patch, court, reason);

-- The service is removed, and then restored.
\ir ../support/case.psql
select set_up_full_court();
select from booking_ops.apply_venue(build_venue('{"services": null}'));
select is(
  array[(read_booking('amara')).status, (read_hold('ivo')).status],
  '{confirmed,active}', 'apply_venue cancels neither the booking nor the hold of a removed service'
);
select has_no_violations('removing a service that has bookings');
select is(
  booking_ops.apply_venue(build_venue(court => '{"capacity": 2}')) -> 'stranded',
  '[]', 'apply_venue reports no conflict when the original definition is restored'
);
select is(get_remaining('2027-03-02 10:00'), 0, 'the booking and the hold keep their capacity when their service is restored');

-- The booking has ended.
\ir ../support/case.psql
select set_up_full_court(), set_clock('2027-03-02 11:00');
select is(
  booking_ops.apply_venue(build_venue('{"services": null}')) -> 'stranded',
  '[]', 'apply_venue reports no conflict for a booking that has ended'
);

-- The location's time zone changes.
\ir ../support/case.psql
select set_up_booking_and_series();
select is(
  jsonb_path_query_array(result, '$.stranded[*].reason'),
  '["local_time_changed", "local_time_changed", "local_time_changed"]',
  'apply_venue reports every booking whose local time changes with the time zone'
)
from booking_ops.apply_venue(build_venue(court => build_hours('00:00', '24:00'), time_zone => 'America/New_York')) result;

-- A quota is added.
\ir ../support/case.psql
select set_up_booking_and_series(), set_up_club('{"quotas": {"weekly": {"per_week": 1}}}', time_zone => 'Europe/London');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-05 10:00', build_contact('ana')) $$,
  'quota_reached', 'a new quota counts a visitor''s existing booking'
);
select throws_code(
  $$ select booking.create_hold('club', get_token('desk'), 'game', '2027-03-05 10:00', build_contact('weekly')) $$,
  'quota_reached', 'a new quota counts a customer''s existing series'
);
select has_no_violations('adding a quota');

-- The service's length changes, and then the service is removed.
\ir ../support/case.psql
select set_up_booking_and_series(), set_up_club(game => '{"minutes": 90}', time_zone => 'Europe/London');
select is(
  ends_at - starts_at, interval '60 minutes', 'move_booking accepts a booking''s own length after the service''s minutes change'
)
from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-04 10:00', minutes => 60);
select from booking_ops.apply_venue(
  build_venue('{"services": {"game": null}}', court => build_hours('08:00', '22:00'), time_zone => 'Europe/London')
);
select is(
  string_agg(to_char(starts_at, 'HH24:MI'), ' '),
  '19:00 20:00 21:00', 'list_move_times lists starts for a booking whose service was removed'
)
from booking.list_move_times('club', get_token('ana'), get_booking_id('ana'), '2027-03-04 19:00', '2027-03-05 00:00');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-04 21:00')).price.total,
  10000::bigint, 'move_booking keeps the price of a booking whose service was removed'
);
select from booking.change_series('club', get_token('desk'), get_id('weekly'), "time" => '09:00');
select results_eq(
  $$
    select starts_at from unnest((booking.get_series('club', get_token('desk'), get_id('weekly'))).occurrences)
    where status not in ('cancelled', 'expired') order by 1
  $$,
  '{2027-03-02 09:00, 2027-03-09 09:00}'::timestamptz[], 'change_series moves a series whose service was removed'
);
select throws_field(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 12:00', build_contact('ben')) $$,
  'service', 'create_hold rejects a removed service that still has bookings'
);
select has_no_violations('moving bookings of a removed service');

-- Each court is divided into two capacity units, of which the existing services take both.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ivo', '2027-03-02 10:00', resource => 'court'), add_class('class', '2027-03-02 12:00');
select set_up_club(
  '{"services": {"clinic": {"places": 2}, "pickleball": {"resources": ["court"], "minutes": 60, "price": "10"}}}',
  game => '{"places": 2}', resource => '{"capacity": 2}'
);
select results_eq(
  $$ select starts_at from booking.availability('club', null, 'pickleball', '2027-03-02 10:00', '2027-03-02 14:00') order by 1 $$,
  '{2027-03-02 11:00, 2027-03-02 13:00}'::timestamptz[],
  'apply_venue widens the claims of an existing booking and class when places increases'
);
select has_no_violations('dividing a court');

-- places increases, so two existing holds exceed the capacity.
\ir ../support/case.psql
select set_up_venue(court => '{"capacity": 2}'), add_hold('uma', '2027-03-02 10:00'), add_hold('theo', '2027-03-02 10:00');
select is(
  jsonb_path_query_array(result, '$.stranded[*].reason'),
  '["over_capacity", "over_capacity"]', 'apply_venue reports both holds as over_capacity when places increases'
)
from booking_ops.apply_venue(build_venue(court => '{"capacity": 2}', game => '{"places": 2}')) result;
select has_no_violations('an increase of places beyond the capacity');

-- places increases between a hold's expiry and its late payment.
\ir ../support/case.psql
select set_up_venue(), add_hold('ivo', '2027-03-02 10:00'), start_checkout('ivo'), advance_clock('2 hours'), run_due_jobs();
select from booking_ops.apply_venue(build_venue(court => '{"capacity": 2}', game => '{"places": 2}'));
select is(
  pay_session('ivo'), 'refunded', 'confirm_deposit refunds a late payment for a hold that has fewer places than its service'
);

\ir ../support/teardown.psql
