-- booking.availability: time zones and daylight saving time
\ir ../support/setup.psql
select plan(12);
\ir fixtures.psql
-- The results must not depend on the session's time zone.
set local timezone = 'Pacific/Chatham';

-- A range that spans the end of daylight saving time.
\ir ../support/case.psql
select set_clock('2027-11-01 00:00Z'), set_up_venue(time_zone => 'America/Toronto', court => '{"horizon_days": 30}');
select results_eq(
  $$
    select min(starts_at) from booking.availability('club', null, 'game', '2027-11-01 04:00Z', '2027-12-01 05:00Z')
    where (starts_at at time zone 'America/Toronto')::date in ('2027-11-05', '2027-11-09')
    group by (starts_at at time zone 'America/Toronto')::date order by 1
  $$,
  '{2027-11-05 12:00Z, 2027-11-09 13:00Z}'::timestamptz[], 'availability keeps the local opening time across a change of offset'
);
select lives_ok(
  $$ select add_paid_booking('before', '2027-11-05 12:00Z'), add_paid_booking('after', '2027-11-09 13:00Z') $$,
  'the first slot of a day can be booked on both sides of a change of offset'
);

-- A notice period of 72 hours that spans the end of daylight saving time.
\ir ../support/case.psql
select set_clock('2027-11-04 15:00Z');
select set_up_venue(
  time_zone => 'America/Chicago', court => '{"hours": [{"days": ["sun"], "from": "10:00", "to": "12:00"}]}',
  game => '{"notice_minutes": 4320}'
);
set local timezone = 'America/Chicago';
select is(
  format_starts('2027-11-04 00:00Z', '2027-11-09 00:00Z'),
  '16:00 17:00', 'availability measures notice in elapsed time across a change of offset'
);
select catch_error($$ select booking.create_hold('club', null, 'game', '2027-11-07 14:00Z', build_contact('ana')) $$)
  as problem \gset
select is(
  (:'problem'::jsonb ->> 'earliest_start')::timestamptz,
  '2027-11-07 09:00 America/Chicago', 'create_hold reports an earliest_start in elapsed time across a change of offset'
);

-- An offset of 5 hours 45 minutes.
\ir ../support/case.psql
select set_clock('2027-02-09 00:00Z'), set_up_venue(time_zone => 'Asia/Kathmandu'),
  add_paid_booking('sabin', '2027-02-10 10:00 Asia/Kathmandu');
select is(
  (select tstzrange(starts_at, ends_at) from stored.claims),
  '[2027-02-10 04:15Z, 2027-02-10 05:15Z)', 'a booking at offset +05:45 claims exactly its hour'
);
select is(
  format_starts('2027-02-10 03:00Z', '2027-02-10 06:00Z'),
  '03:15 05:15', 'availability lists the slots next to a booking at offset +05:45'
);

-- A resource that is open from 00:00 to 24:00.
\ir ../support/case.psql
select set_clock('2027-01-18 00:00Z'), set_up_venue(time_zone => 'Europe/Berlin', court => build_hours('00:00', '24:00'));
select is(count(*), 24::bigint, 'availability lists 24 hourly slots on a 24-hour day')
from booking.availability('club', null, 'game', '2027-01-19 00:00+01', '2027-01-20 00:00+01');
select is(
  tstzrange(starts_at, ends_at), '[2027-01-19 22:00Z, 2027-01-19 23:00Z)', 'a hold on the day''s last slot ends at local midnight'
)
from booking.create_hold('club', null, 'game', '2027-01-19 23:00+01', build_contact('jorn'));
select set_clock('2027-03-27 00:00Z'), run_due_jobs();
select is(count(*), 23::bigint, 'availability lists 23 hourly slots on the day that daylight saving time starts')
from booking.availability('club', null, 'game', '2027-03-28 00:00+01', '2027-03-29 00:00+02');
select set_clock('2027-10-30 00:00Z'), run_due_jobs();
select is(count(*), 25::bigint, 'availability lists 25 hourly slots on the day that daylight saving time ends')
from booking.availability('club', null, 'game', '2027-10-31 00:00+02', '2027-11-01 00:00+01');
select lives_ok(
  $$ select add_hold('summer', '2027-10-31 02:00+02'), add_hold('winter', '2027-10-31 02:00+01') $$,
  'both occurrences of a repeated local hour can be held'
);

-- An offset that changes by 30 minutes.
\ir ../support/case.psql
select set_clock('2027-10-01 00:00Z'), set_up_venue(time_zone => 'Australia/Lord_Howe', court => build_hours('08:00', '10:00'));
select is(
  format_starts('2027-10-01 12:00Z', '2027-10-03 12:00Z'),
  '21:30 22:30 21:00 22:00', 'availability shifts the UTC starts by 30 minutes when the offset does'
);

\ir ../support/teardown.psql
