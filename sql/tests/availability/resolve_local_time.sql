-- booking.resolve_local_time
\ir ../support/setup.psql
select plan(16);

-- Local times around clock changes of 30 minutes, 1 hour and 2 hours.
\ir ../support/case.psql
select set_up_venue();
select is(
  booking.resolve_local_time('club', null, c.date::date, c.time::time, c.time_zone),
  (c.instant::timestamptz, c.status)::booking.resolved_time,
  format('resolve_local_time returns %s (%s) for %s %s in %s', c.instant, c.status, c.date, c.time, c.time_zone)
)
from (values
  ('2027-03-02', '10:00', 'Asia/Tokyo',          '2027-03-02 01:00Z', 'unique'),
  ('2027-03-14', '02:30', 'America/New_York',    '2027-03-14 07:30Z', 'skipped'),
  ('2027-03-14', '03:00', 'America/New_York',    '2027-03-14 07:00Z', 'unique'),
  ('2027-11-07', '00:59', 'America/New_York',    '2027-11-07 04:59Z', 'unique'),
  ('2027-11-07', '01:00', 'America/New_York',    '2027-11-07 06:00Z', 'repeated'),
  ('2027-11-07', '01:59', 'America/New_York',    '2027-11-07 06:59Z', 'repeated'),
  ('2027-11-07', '02:00', 'America/New_York',    '2027-11-07 07:00Z', 'unique'),
  ('2027-04-04', '01:45', 'Australia/Lord_Howe', '2027-04-03 15:15Z', 'repeated'),
  ('2027-10-31', '01:30', 'Antarctica/Troll',    '2027-10-31 01:30Z', 'repeated')
) c (date, time, time_zone, instant, status);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  $$ select booking.resolve_local_time('club', null, null, '10:00', 'UTC') $$,
  'date', 'resolve_local_time rejects a null date'
);
select throws_field(
  $$ select booking.resolve_local_time('club', null, 'infinity', '10:00', 'UTC') $$,
  'date', 'resolve_local_time rejects an infinite date'
);
select throws_field(
  $$ select booking.resolve_local_time('club', null, '2027-03-02', null, 'UTC') $$,
  'time', 'resolve_local_time rejects a null time'
);
select throws_field(
  $$ select booking.resolve_local_time('club', null, '2027-03-02', '10:00', 'Europe/Atlantis') $$,
  'time_zone', 'resolve_local_time rejects an unknown time zone'
);
select throws_field(
  $$ select booking.resolve_local_time('club', null, '2027-03-02', '10:00', '+09:00') $$,
  'time_zone', 'resolve_local_time rejects an offset as the time zone'
);

-- A series at a time that is skipped on its first date, and one at a time that is repeated.
\ir ../support/case.psql
select set_up_venue(court => build_hours('00:00', '24:00') || '{"step_minutes": 30}', time_zone => 'America/New_York');
select is(
  ((booking.create_series(
    'club', get_token('owner'), 'game', "time" => '02:30', starts_on => '2027-03-14', count => 1,
    customer => build_contact('uma')
  )).occurrences[1]).starts_at,
  (booking.resolve_local_time('club', null, '2027-03-14', '02:30', 'America/New_York')).instant,
  'create_series and resolve_local_time give a skipped time the same instant'
);
select is(
  ((booking.create_series(
    'club', get_token('owner'), 'game', "time" => '01:30', starts_on => '2027-11-07', count => 1,
    customer => build_contact('uma')
  )).occurrences[1]).starts_at,
  (booking.resolve_local_time('club', null, '2027-11-07', '01:30', 'America/New_York')).instant,
  'create_series and resolve_local_time give a repeated time the same instant'
);

\ir ../support/teardown.psql
