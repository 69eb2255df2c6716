-- booking.availability
\ir ../support/setup.psql
select plan(11);
\ir fixtures.psql

-- Opening hours within one day.
\ir ../support/case.psql
select set_up_venue(court => build_hours('10:00', '13:00'));
select results_eq(
  $$ select starts_at from booking.availability('club', null, 'game', "from" => '2027-03-02', "to" => '2027-03-03') $$,
  '{2027-03-02 10:00, 2027-03-02 11:00, 2027-03-02 12:00}'::timestamptz[],
  'availability lists each start from opening time, and none at closing time'
);

-- Opening hours that cross midnight.
\ir ../support/case.psql
select set_up_venue(court => build_hours('22:00', '02:00'), game => '{"minutes": 120}');
select is(
  format_starts('2027-03-02 12:00', '2027-03-03 12:00'),
  '22:00 23:00 00:00', 'availability lists the starts that end inside an overnight window'
);

-- A resource that never closes.
\ir ../support/case.psql
select set_up_venue(court => build_hours('06:00', '06:00'), game => '{"minutes": 1440}');
select is(
  format_starts('2027-03-08 22:00', '2027-03-10'),
  '22:00 23:00', 'availability lists a 24-hour service up to the last start within the horizon'
);

-- An exception to the weekly hours.
\ir ../support/case.psql
select set_up_venue(
  court => build_hours('10:00', '13:00') || '{"exceptions": [{"date": "2027-03-02", "from": "15:00", "to": "17:00"}]}'
);
select is(
  format_starts('2027-03-02', '2027-03-04'),
  '15:00 16:00 10:00 11:00 12:00', 'availability uses an exception''s hours on its date only'
);

-- A closure of a resource.
\ir ../support/case.psql
select set_up_venue(
  court => build_hours('10:00', '14:00') || '{"closures": [{"from": "2027-03-02 11:59", "to": "2027-03-02 13:00"}]}'
);
select is(format_starts('2027-03-02', '2027-03-03'), '10:00 13:00', 'availability omits every slot that overlaps a closure');

-- A closure of a location.
\ir ../support/case.psql
select set_up_venue(
  '{"locations": {"main": {"closures": [{"from": "2027-03-02", "to": "2027-03-03"}]}}}', court => build_hours('10:00', '11:00')
);
select results_eq(
  $$ select starts_at from booking.availability('club', null, 'game', '2027-03-02', '2027-03-05') $$,
  array[timestamptz '2027-03-04 10:00'], 'availability omits a location''s closure up to the end of its last date'
);

-- A booking with buffers, measured with a 5-minute service.
\ir ../support/case.psql
select set_up_venue(court => '{"step_minutes": 5}', game => '{"minutes": 5}', patch => '{"services": {
  "shoot": {"resources": ["court"], "minutes": 60, "price": "10", "buffer_before_minutes": 15, "buffer_after_minutes": 45}
}}');
select add_paid_booking('ana', '2027-03-06 13:00', 'shoot');
select is(
  tstzmultirange(tstzrange('2027-03-06 08:00', '2027-03-06 20:00')) - range_agg(tstzrange(starts_at, ends_at)),
  '{[2027-03-06 12:45, 2027-03-06 14:45)}', 'availability omits exactly a booking and both of its buffers'
)
from booking.availability('club', null, 'game', '2027-03-06', '2027-03-07');

-- A service with 120 minutes of notice.
\ir ../support/case.psql
select set_up_venue(court => '{"step_minutes": 5}', game => '{"minutes": 5, "notice_minutes": 120}');
select is(format_starts('2027-03-01', '2027-03-01 11:06'), '11:00 11:05', 'availability begins at the end of the notice period');

-- An invalid range.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.availability('club', null, 'game', '2027-03-01', '2027-07-01') $$,
  'range_too_long', 'availability rejects a range of 122 days with range_too_long'
);
select throws_field(
  $$ select booking.availability('club', null, 'game', '2027-03-02', '2027-03-01') $$,
  'to', 'availability rejects a range that ends before it starts'
);
select throws_field(
  $$ select booking.availability('club', null, 'game', '-infinity', '2027-03-01') $$,
  'from', 'availability rejects a range that starts at -infinity'
);

\ir ../support/teardown.psql
