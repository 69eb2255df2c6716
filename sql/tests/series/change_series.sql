-- booking.change_series
\ir ../support/setup.psql
select plan(31);
\ir fixtures.psql

-- Staff change the time from the third occurrence, and then the weekday.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-03-02', count => 5), set_clock('2027-03-03 09:00');
select register_name('second_booking', get_occurrence_booking_id('oskar', 2));
select from booking.change_series(
  'club', get_token('desk'), get_id('oskar'), "from" => '2027-03-16', "time" => '19:00', version => 1
);
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-09 18:00, 03-16 19:00, 03-23 19:00, 03-30 19:00',
  'change_series with from changes that date and the following, and not the earlier ones'
);
select throws_without_changes(
  $$ select booking.change_series('club', get_token('desk'), get_id('oskar'), "time" => '20:00', version => 1) $$,
  'version_conflict', 'change_series rejects a stale version with version_conflict, and changes nothing'
);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-23');
select from booking.change_series('club', get_token('desk'), get_id('oskar'), weekdays => '{thu}');
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-04 19:00, 03-11 18:00, 03-18 19:00, 04-01 19:00',
  'change_series to a later weekday keeps the last week, and does not restore a cancelled week'
);
select is(
  (booking.get_booking('club', get_token('desk'), get_id('second_booking'))).starts_at, '2027-03-11 18:00',
  'change_series moves the existing booking of an occurrence'
);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "from" => '2027-03-15');
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-04 19:00, 03-11 18:00',
  'cancel_series with from uses the dates that change_series assigned'
);
select has_no_violations('staff change the time from the third occurrence, and then the weekday');

-- Staff change a series to an earlier weekday.
\ir ../support/case.psql
select set_up_club(), add_series('pia', '10:00', '2027-03-10', count => 2);
select from booking.change_series('club', get_token('desk'), get_id('pia'), weekdays => '{mon}');
select is(
  format_occurrence_starts('pia'), '03-08 10:00, 03-15 10:00',
  'change_series to an earlier weekday keeps the first week'
);
select has_no_violations('staff change a series to an earlier weekday');

-- Staff change a series to a time that is occupied on one date, and make two more changes.
\ir ../support/case.psql
select set_up_club(), add_series('pia', '10:00', '2027-03-08', count => 2);
select add_desk_booking('leif', '2027-03-08 11:00', resource => 'court');
select throws_without_changes(
  $$ select booking.change_series('club', get_token('desk'), get_id('pia'), "time" => '11:00') $$,
  'series_conflict', 'change_series raises series_conflict, and changes nothing, when one occurrence has a conflict'
);
select from booking.change_series('club', get_token('desk'), get_id('pia'), "time" => '11:00', skip_conflicts => true);
select is(
  format_occurrence_starts('pia'), '03-08 10:00, 03-15 11:00',
  'change_series with skip_conflicts does not move a conflicting occurrence'
);
select from booking.change_series('club', get_token('desk'), get_id('pia'), weekdays => '{mon,fri}');
select is(
  format_occurrence_starts('pia'), '03-08 10:00, 03-12 11:00, 03-15 11:00',
  'change_series adds a weekday without moving an occurrence that an earlier change skipped'
);
select from booking.change_series('club', get_token('desk'), get_id('pia'), until => '2027-03-12', resource => 'court2');
select results_eq(
  $$ select resource from unnest((read_series('pia')).occurrences) where status <> 'cancelled' $$, array['court2', 'court2'],
  'change_series with until and resource shortens the series and changes its court'
);
select has_no_violations('staff change a series to a time that is occupied on one date, and make two more changes');

-- Staff change a series to a weekday that is occupied in one week.
\ir ../support/case.psql
select set_up_club(), set_clock('2027-03-04 09:00'), run_due_jobs();
select add_series('pia', '10:00', '2027-03-08', count => 3), add_desk_booking('leif', '2027-03-16 10:00', resource => 'court');
select from booking.change_series('club', get_token('desk'), get_id('pia'), weekdays => '{tue}', skip_conflicts => true);
select results_eq(
  $$ select date, starts_at::date from unnest((read_series('pia')).occurrences) $$,
  $$ select d, d from unnest('{2027-03-09,2027-03-15,2027-03-23}'::date[]) d $$,
  'change_series with skip_conflicts keeps the date of an occurrence that it does not move'
);
select from booking.cancel_series('club', get_token('desk'), get_id('pia'), "on" => '2027-03-15');
select is(
  format_occurrence_starts('pia'), '03-09 10:00, 03-23 10:00',
  'cancel_series finds an occurrence that change_series skipped by its original date'
);
select has_no_violations('staff change a series to a weekday that is occupied in one week');

-- Staff set until to a date before from.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '12:00', '2027-03-30', count => 4);
select from booking.change_series('club', get_token('desk'), get_id('oskar'), "from" => '2027-04-20', until => '2027-04-06');
select is(
  format_occurrence_starts('oskar'), '03-30 12:00, 04-06 12:00',
  'change_series cancels every occurrence after until, including those before from'
);
select has_no_violations('staff set until to a date before from');

-- Staff extend a series with past, cancelled and skipped dates.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('leif', '2027-03-09 18:00', resource => 'court');
select register_name('oskar', id)
from booking.create_series(
  'club', get_token('desk'), 'game', '18:00', '2027-03-02', count => 5, customer => build_contact('oskar'), resource => 'court',
  skip_conflicts => true
);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-16');
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-30');
select set_clock('2027-03-24 09:00'), run_due_jobs();
select from booking.change_series('club', get_token('desk'), get_id('oskar'), until => '2027-04-06');
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-23 18:00, 04-06 18:00',
  'change_series with a later until adds dates, and neither checks past dates nor restores cancelled ones'
);
select has_no_violations('staff extend a series with past, cancelled and skipped dates');

-- Staff change the court of a series that has an occurrence at another location.
\ir ../support/case.psql
select set_up_club(merge_patch(build_north_patch(), '{"services": {"game": {"resources": ["court", "court2", "hall"]}}}'));
select add_series('tove', '18:00', '2027-03-02', count => 4);
select from booking.move_booking('club', get_token('desk'), get_occurrence_booking_id('tove', 1), resource => 'hall');
select is(
  (booking.change_series('club', get_token('desk'), get_id('tove'), resource => 'court2')).occurrences[1].resource, 'court2',
  'change_series with resource also moves an occurrence that is at another location'
);
select has_no_violations('staff change the court of a series that has an occurrence at another location');

-- A series at 02:30 in New York, where that time does not exist on Sunday 2027-03-14. The expected starts are in UTC.
\ir ../support/case.psql
select set_up_club(time_zone => 'America/New_York', resource => build_hours('00:00', '24:00') || '{"step_minutes": 30}');
select add_series('oskar', '02:30', '2027-03-07', count => 3);
select from booking.change_series('club', get_token('desk'), get_id('oskar'), weekdays => '{sat}');
select is(
  format_occurrence_starts('oskar'), '03-06 07:30, 03-13 07:30, 03-20 06:30',
  'change_series restores the local time of an occurrence that it moves out of a daylight saving gap'
);

-- Staff change the weekday of a prepaid series twice, and shorten it twice.
\ir ../support/case.psql
select set_up_club(
  game => '{"deposit_percent": 100, "rates": [{"days": ["fri"], "from": "08:00", "to": "22:00", "price": "150"}]}'
);
select add_customer('tove');
select add_series('series', '18:00', '2027-03-02', count => 4, payment => 'upfront', email => 'tove@example.com');
select pay_series('series');
select is(
  (booking.change_series('club', get_token('desk'), get_id('series'), weekdays => '{fri}')).total, 40000::bigint,
  'change_series to a more expensive weekday keeps the price by default'
);
select set_clock('2027-03-04 09:00'), run_due_jobs();
select from booking.change_series('club', get_token('desk'), get_id('series'), weekdays => '{mon}');
select is(
  format_occurrence_starts('series'), '03-08 18:00, 03-15 18:00, 03-22 18:00, 03-29 18:00',
  'change_series to a weekday that has passed in the current week keeps every occurrence'
);
select from booking.change_series('club', get_token('desk'), get_id('series'), until => '2027-03-22');
select is(
  (booking.get_credit('club', get_token('desk'), get_id('tove'))).money, 10000::bigint,
  'change_series refunds a prepaid occurrence that it removes in full, as credit'
);
select from booking.change_series('club', get_token('desk'), get_id('series'), until => '2027-03-15', initiated_by => 'customer');
select is(
  format_refunds('series'), 'credit 10000, credit 10000',
  'change_series with initiated_by customer fully refunds a removed occurrence that the venue had moved'
);
select has_no_violations('staff change the weekday of a prepaid series twice, and shorten it twice');

-- Staff change a series with a cancelled date twice, with from.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '15:00', '2027-03-12', count => 3);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-19');
select from booking.change_series('club', get_token('desk'), get_id('oskar'), "from" => '2027-03-12', weekdays => '{wed}');
select is(
  format_occurrence_starts('oskar'), '03-17 15:00, 03-31 15:00',
  'change_series moves no occurrence to before from, and shifts the cancelled week with the others'
);
select from booking.change_series(
  'club', get_token('desk'), get_id('oskar'), "from" => '2027-03-24', weekdays => '{wed}', "time" => '16:00'
);
select is(
  format_occurrence_starts('oskar'), '03-17 15:00, 03-31 16:00',
  'change_series does not restore a cancelled date on a second change'
);
select has_no_violations('staff change a series with a cancelled date twice, with from');

\ir ../support/teardown.psql
