-- booking.remove_external_calendar
\ir ../support/setup.psql
select plan(5);
\ir fixtures.psql

-- A failing calendar that has a busy time.
\ir ../support/case.psql
select set_up_providers(), add_calendar(), sync_calendar(build_events('2027-03-02 10:00')), sync_calendar('{"reason": "No."}');
select throws_code(
  $$ select booking.remove_external_calendar('club', get_token('lee'), get_id('calendar')) $$,
  'forbidden', 'remove_external_calendar rejects an unlinked provider'
);
select from booking.remove_external_calendar('club', get_token('kim'), get_id('calendar'));
select ok(is_anouk_listed('2027-03-02 10:00'), 'remove_external_calendar puts the busy time on sale');
select is(list_alert_kinds(), '{}', 'remove_external_calendar resolves the calendar''s alert');
select sync_calendar(build_events('2027-03-02 10:00'));
select is_empty($$ select from stored.jobs where kind = 'sync_calendar' $$, 'the job of a removed calendar ends');
select throws_code(
  $$ select booking.remove_external_calendar('club', get_token('kim'), get_id('calendar')) $$,
  'not_found', 'remove_external_calendar rejects a removed calendar'
);

\ir ../support/teardown.psql
