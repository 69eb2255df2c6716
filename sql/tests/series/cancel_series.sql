-- booking.cancel_series
\ir ../support/setup.psql
select plan(11);
\ir fixtures.psql

-- Staff cancel one booked and one reserved occurrence.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-03-02', count => 4);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-09');
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-23');
select is((read_series('oskar')).until, '2027-03-23', 'cancel_series with on does not change until');
select lives_ok(
  $$ select booking.create_hold(
    'club', get_token('desk'), 'game', '2027-03-09 18:00', build_contact('ivo'), resource => 'court'
  ) $$,
  'cancel_series with on releases the time of that occurrence'
);
select has_no_violations('staff cancel one booked and one reserved occurrence');

-- Staff cancel a series from a date.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-03-02', count => 5);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "from" => '2027-03-15');
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-09 18:00',
  'cancel_series with from cancels every occurrence from that date'
);
select set_clock('2027-03-25 09:00'), run_due_jobs();
select is(
  format_occurrence_starts('oskar'), '03-02 18:00, 03-09 18:00',
  'the roll_series job does not restore the occurrences that cancel_series ended'
);
select has_no_violations('staff cancel a series from a date');

-- A customer cancels one occurrence of a prepaid series.
\ir ../support/case.psql
select set_up_club('{"tenant": {"cancellation": [{"notice_minutes": 1440, "return_percent": 100, "as": "credit"}]}}');
select add_customer('tove');
select register_name('series', id)
from booking.create_series('club', get_token('tove'), 'game', '10:00', '2027-03-03', count => 4);
select throws_code(
  $$ select booking.cancel_series('club', get_token('desk'), get_id('series'), "on" => '2027-03-10') $$,
  'series_unpaid', 'cancel_series with on rejects an unpaid series with series_unpaid'
);
select pay_series('series');
select from booking.cancel_series('club', get_token('tove'), get_id('series'), "on" => '2027-03-24');
select is(
  format_refunds('series'), 'stripe 7000, credit 3000',
  'cancel_series applies the policy to a prepaid occurrence''s deposit, and refunds the rest as money'
);
select has_no_violations('a customer cancels one occurrence of a prepaid series');

-- Staff cancel an occurrence that move_series_date moved to another day.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '15:00', '2027-03-17', count => 2);
select from booking.move_series_date(
  'club', get_token('desk'), get_id('oskar'), "on" => '2027-03-17', starts_at => '2027-03-18 15:00'
);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-18');
select is(
  format_occurrence_starts('oskar'), '03-24 15:00',
  'cancel_series with on finds a moved occurrence by the date on which it starts'
);
select has_no_violations('staff cancel an occurrence that move_series_date moved to another day');

\ir ../support/teardown.psql
