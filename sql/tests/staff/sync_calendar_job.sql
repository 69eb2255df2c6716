-- The sync_calendar job
\ir ../support/setup.psql
select plan(19);
\ir fixtures.psql

-- A busy time, which then fails to load and then moves.
\ir ../support/case.psql
select set_up_providers(), add_calendar(), sync_calendar(build_events('2027-03-02 10:00'));
select is(
  array[is_anouk_listed('2027-03-02 09:00'), is_anouk_listed('2027-03-02 10:00'), is_anouk_listed('2027-03-02 11:00')],
  '{t,f,t}', 'availability omits only the busy time'
);
select throws_code(
  $$ select add_hold('uma', '2027-03-02 10:00', 'lesson', 'anouk') $$, 'not_on_sale', 'create_hold rejects the busy time'
);
select format_row_locations() as row_locations \gset
select sync_calendar(build_events('2027-03-02 10:00'));
select is(format_row_locations(), :'row_locations', 'an unchanged calendar updates neither its row nor its resource');
select sync_calendar('{"reason": "Status 500."}');
select ok(not is_anouk_listed('2027-03-02 10:00'), 'a failed read keeps the busy time');
select is(list_alert_kinds(), '{calendar_failed}', 'a failed read opens calendar_failed');
select sync_calendar(build_events('2027-03-02 12:00'));
select is(list_alert_kinds(), '{}', 'a successful read resolves calendar_failed');
select ok(is_anouk_listed('2027-03-02 10:00'), 'a busy time that is removed is on sale');
select sync_calendar('{"reason": "Status 500."}');
select is(list_alert_kinds(), '{calendar_failed}', 'a later failure reopens calendar_failed');

-- A busy time that overlaps a paid booking.
\ir ../support/case.psql
select set_up_providers(), add_calendar(), add_paid_booking('uma', '2027-03-02 10:00', 'lesson', 'anouk');
select booking.preview_cancel('club', get_token('uma'), get_booking_id('uma'))::text as preview \gset
select sync_calendar(build_events('2027-03-02 10:00', get_id('uma')));
select is(list_alert_kinds(), '{}', 'an event that is a copy of the booking is not a conflict');
select sync_calendar(build_events('2027-03-02 10:30', gen_random_uuid()));
select is(list_alert_kinds(), '{calendar_conflict}', 'a busy time that overlaps a booking opens calendar_conflict');
select is(
  (select conflict_ids from booking.list_external_calendars('club', get_token('kim'), 'anouk')), array[get_booking_id('uma')],
  'conflict_ids has the overlapped booking'
);
select is(
  booking.preview_cancel('club', get_token('uma'), get_booking_id('uma'))::text, :'preview',
  'a busy time does not change the booking''s refund'
);
select has_no_violations('a busy time over a booking');
select sync_calendar('{"events": []}');
select is(list_alert_kinds(), '{}', 'the end of the overlap resolves calendar_conflict');

-- A waitlist entry for a time that is cancelled while it is busy.
\ir ../support/case.psql
select set_up_providers('{"services": {"lesson": {"waitlist": true}}}'), add_calendar();
select add_hold('uma', '2027-03-02 10:00', 'lesson', 'anouk');
select from booking.join_waitlist('club', null, 'lesson', '2027-03-02 10:00', build_contact('vic'), also => '{anouk}');
select run_job(get_id('calendar'), build_events('2027-03-02 10:00'));
select from booking.cancel_hold('club', get_token('uma'), get_id('uma'));
select is((select status from stored.waitlist_entries), 'waiting', 'a busy time is not offered to the waitlist');
select sync_calendar('{"events": []}');
select is((select status from stored.waitlist_entries), 'offered', 'a busy time that is removed is offered to the waitlist');

-- A provider whose key is revoked.
\ir ../support/case.psql
select set_up_providers(), add_calendar(), add_calendar('shared', 'desk');
select from booking.revoke_key('club', get_token('owner'), get_id('kim'));
select run_job(get_id('calendar')), run_job(get_id('shared'));
select results_eq(
  'select id from stored.external_calendars', array[get_id('shared')], 'the job deletes only the revoked provider''s calendar'
);

-- Copies of a booking on another resource, and of a seat in the resource's class.
\ir ../support/case.psql
select set_up_providers(), add_calendar(), add_desk_booking('uma', '2027-03-02 10:00', 'game', 'court2');
select sync_calendar(build_events('2027-03-02 10:00', get_id('uma')));
select ok(not is_anouk_listed('2027-03-02 10:00'), 'a copy of a booking on another resource is busy');
select add_class('class', '2027-03-02 14:00', also => '{anouk}');
select add_desk_booking('vic', '2027-03-02 14:00', 'clinic');
select sync_calendar(build_events('2027-03-02 14:00', get_id('vic')));
select is(list_alert_kinds(), '{}', 'a copy of a seat in the resource''s class is not a conflict');

\ir ../support/teardown.psql
