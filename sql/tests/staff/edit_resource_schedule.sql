-- booking.edit_resource_schedule
\ir ../support/setup.psql
select plan(11);
\ir fixtures.psql

create function get_version() returns integer language sql
return (booking.get_resource_schedule('club', get_token('kim'), 'anouk')).version;

create function build_time_off() returns jsonb language sql
return '{"closures": [{"from": "2027-03-02", "to": "2027-03-02"}]}'::jsonb;

-- Time off on a date that has a lesson.
\ir ../support/case.psql
select set_up_providers(), add_desk_booking('uma', '2027-03-02 10:00', 'lesson', also => '{anouk}');
select get_version() as first_version \gset
select from booking.edit_resource_schedule('club', get_token('kim'), 'anouk', get_version(), build_time_off(), dry_run => true);
select ok(is_anouk_listed('2027-03-02 12:00'), 'a dry run changes nothing');
select results_eq(
  $$ select c.id, c.reason
     from booking.edit_resource_schedule('club', get_token('kim'), 'anouk', get_version(), build_time_off()) e,
       unnest(e.conflicts) c $$,
  $$ values (get_booking_id('uma'), 'closed') $$, 'edit_resource_schedule reports the booking in the time off'
);
select is((read_booking('uma')).status, 'confirmed', 'the booking is kept');
select ok(not is_anouk_listed('2027-03-02 12:00'), 'the time off is not on sale');
select is(
  jsonb_array_length((booking.get_venue('club', get_token('owner'))).venue #> '{resources,anouk,closures}'), 1,
  'the venue''s definition has the time off'
);
select throws_code(
  format($$ select booking.edit_resource_schedule('club', get_token('kim'), 'anouk', %s, '{"closures": []}') $$, :first_version),
  'version_conflict', 'edit_resource_schedule rejects a stale version'
);

-- Invalid requests.
\ir ../support/case.psql
select set_up_providers();
select throws_code(
  format('select booking.edit_resource_schedule(''club'', get_token(''kim''), %L, get_version(), %L)', resource, patch),
  code, 'edit_resource_schedule rejects ' || description
)
from (values
  ('bruno', build_time_off(), 'forbidden', 'another resource'),
  ('anouk', '{"name": "Kim"}', 'unknown_field', 'a key outside the schedule'),
  ('anouk', null, 'invalid_field', 'a null patch, which would remove the resource'),
  ('anouk', build_hours('08:00', '25:00'), 'invalid_field', 'an invalid time'),
  ('anouk', jsonb_set(build_hours('08:00', '20:00'), '{hours,0,capacity}', '9'), 'forbidden', 'a provider''s new capacity')
) c (resource, patch, code, description);

\ir ../support/teardown.psql
