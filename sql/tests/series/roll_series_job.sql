-- The roll_series job, which books reserved occurrences as they enter the horizon.
\ir ../support/setup.psql
select plan(9);
\ir fixtures.psql

-- The horizon reaches the reserved occurrences of a series. One booked and one reserved occurrence are cancelled.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-03-02', count => 5);
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-09');
select from booking.cancel_series('club', get_token('desk'), get_id('oskar'), "on" => '2027-03-23');
select set_clock('2027-03-17 09:00'), run_due_jobs(), advance_clock('2 hours'), run_due_jobs();
select is(
  format_occurrence_statuses('oskar'), 'confirmed cancelled confirmed cancelled confirmed',
  'the roll_series job books the reserved occurrences, and restores no cancelled one'
);
select is(
  (select count(*) from stored.bookings), 4::bigint,
  'the roll_series job creates one booking for each reserved occurrence'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-30 18:00', build_contact('uma'), resource => 'court') $$,
  'slot_full', 'create_hold rejects the time of an occurrence that has entered the horizon with slot_full'
);
select has_no_violations('the horizon reaches the reserved occurrences of a series');

-- A series with payment credit costs more than the customer's credit. It has three occurrences at USD 100.
\ir ../support/case.psql
select set_up_club(), add_customer('uma');
select from booking.grant_credit('club', get_token('desk'), get_id('uma'), amount => 25000);
select add_series('series', '18:00', '2027-03-05', count => 3, payment => 'credit', email => 'uma@example.com');
select is(
  (booking.get_credit('club', get_token('desk'), get_id('uma'))).money, 5000::bigint,
  'create_series with payment credit spends credit only on the occurrences that it books'
);
select set_clock('2027-03-06 09:00'), run_due_jobs(), advance_clock('1 hour'), run_due_jobs();
select is(
  (booking.get_booking('club', get_token('desk'), get_occurrence_booking_id('series', 3))).due, 5000::bigint,
  'the roll_series job spends the remaining credit, and leaves the rest of the price due'
);
select is(
  (select count(*) from stored.alerts where kind = 'credit_short'), 1::bigint,
  'the roll_series job opens one credit_short alert when credit does not cover an occurrence'
);
select has_no_violations('a series with payment credit costs more than the customer''s credit');

-- A series on a court that the venue has removed.
\ir ../support/case.psql
select set_up_club();
select register_name('tove', id)
from booking.create_series(
  'club', get_token('desk'), 'game', '18:00', '2027-03-02', count => 6, customer => build_contact('tove'), resource => 'court2'
);
select set_up_club(
  '{"resources": {"court2": null}, "services": {"game": {"resources": ["court"]}, "lesson": null, "clinic": null}}'
);
select advance_clock('25 days'), run_due_jobs(), advance_clock('2 hours'), run_due_jobs();
select unalike(
  format_occurrence_statuses('tove'), '%reserved%',
  'the roll_series job books the occurrences on a court that was removed'
);

\ir ../support/teardown.psql
