-- booking.move_series_date
\ir ../support/setup.psql
select plan(6);
\ir fixtures.psql

-- Staff move one occurrence beyond the horizon.
\ir ../support/case.psql
select set_up_club(), add_series('tove', '18:00', '2027-03-02', count => 4);
select from booking.move_series_date(
  'club', get_token('desk'), get_id('tove'), "on" => '2027-03-23', starts_at => '2027-03-24 09:00'
);
select is(
  format_occurrence_starts('tove'), '03-02 18:00, 03-09 18:00, 03-16 18:00, 03-24 09:00',
  'move_series_date moves one occurrence beyond the horizon, and no other'
);
select throws_field(
  $$ select booking.move_series_date(
    'club', get_token('desk'), get_id('tove'), "on" => '2027-03-08', starts_at => '2027-03-10 09:00'
  ) $$,
  'on', 'move_series_date rejects a date that is not in the series'
);
select throws_without_changes(
  $$ select booking.move_series_date(
    'club', get_token('desk'), get_id('tove'), '2027-03-23', '2027-03-16 18:00', resource => 'court'
  ) $$,
  'slot_full', 'move_series_date rejects the time of another occurrence with slot_full, and changes nothing'
);
select has_no_violations('staff move one occurrence beyond the horizon');

-- A manager postpones a prepaid occurrence from 23 to 65 days ahead, and cancels it. A refund needs 30 days' notice.
\ir ../support/case.psql
select set_up_club(
  '{"tenant": {"cancellation": [{"notice_minutes": 43200, "return_percent": 100}]}}', game => '{"deposit_percent": 100}'
);
select add_series('series', '18:00', '2027-03-24', count => 1, payment => 'upfront'), pay_series('series');
select from booking.move_series_date(
  'club', get_token('desk'), get_id('series'), "on" => '2027-03-24', starts_at => '2027-05-05 18:00'
);
select from booking.cancel_series('club', get_token('desk'), get_id('series'));
select is(
  (format_occurrence_statuses('series'), format_refunds('series')), ('cancelled'::text, ''::text),
  'move_series_date by a manager does not qualify an occurrence for a better cancellation tier'
);
select has_no_violations('a manager postpones a prepaid occurrence from 23 to 65 days ahead, and cancels it');

\ir ../support/teardown.psql
