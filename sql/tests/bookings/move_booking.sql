-- booking.move_booking: times, resources and permissions.
\ir ../support/setup.psql
select plan(36);

-- A customer moves a booking by a week.
\ir ../support/case.psql
select set_up_club(game => '{"price": "300"}'), add_paid_booking('ana', '2027-03-06 10:00');
select results_eq(
  $$ select id, status, version, paid, due
     from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-13 10:00') $$,
  $$ values (get_booking_id('ana'), 'confirmed', 2, 9000::bigint, 21000::bigint) $$,
  'move_booking keeps the id, status and deposit of the booking, and increments its version'
);
select is((select count(*) from stored.payments), 1::bigint, 'move_booking creates no payment');
select is((select sequence from stored.bookings), 1, 'move_booking increments the calendar sequence number');
select results_eq(
  $$ select status from unnest((read_booking('ana')).runs) $$, array['rescheduled', 'scheduled'],
  'move_booking marks the old run as rescheduled, and adds a run'
);
select is(get_remaining('2027-03-06 10:00'), 2, 'move_booking releases the capacity at the old time');
select add_paid_booking('kenji', '2027-03-06 10:00', resource => 'court');
select is((read_booking('kenji')).status, 'confirmed', 'another customer can book the court and time that move_booking released');
select has_no_violations('a customer moves a booking by a week');

-- A booking moves by half an hour while the other court is occupied.
\ir ../support/case.psql
select set_up_club(resource => '{"step_minutes": 30}');
select add_paid_booking('ana', '2027-03-13 10:00'), add_desk_booking('leif', '2027-03-13 10:00', resource => 'court2');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-13 10:30')).resource, 'court',
  'move_booking accepts a time that overlaps the booking''s own claim'
);
select throws_without_changes(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('ana'), resource => 'court2') $$,
  'slot_full', 'move_booking rejects an occupied court with slot_full, and changes nothing'
);
select throws_without_changes(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-13 14:00', version => 1) $$,
  'version_conflict', 'move_booking rejects a stale version with version_conflict, and changes nothing'
);
select has_no_violations('a booking moves by half an hour while the other court is occupied');

-- A customer lengthens a booking.
\ir ../support/case.psql
select set_up_club(game => '{"price": "300", "durations": [120]}'), add_paid_booking('ana', '2027-03-13 10:00');
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 120)).due, 51000::bigint,
  'move_booking adds the price of the added minutes to the amount due'
);
select throws_field(
  $$ select booking.move_booking('club', get_token('ana'), get_booking_id('ana'), minutes => 45) $$,
  'minutes', 'move_booking rejects a length that is not among the service''s durations'
);
select has_no_violations('a customer lengthens a booking');

-- Callers who may not make the move.
\ir ../support/case.psql
select set_up_club(build_north_patch()), add_key('north_manager', 'manager', locations => '{north}');
select add_paid_booking('ana', '2027-03-05 10:00'), add_paid_booking('kenji', '2027-03-05 11:00');
select throws_code(
  $$ select booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-05 23:00', override => true) $$,
  'forbidden', 'move_booking rejects override from a customer with forbidden'
);
select throws_code(
  $$ select booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-05 14:00', initiated_by => 'venue') $$,
  'forbidden', 'move_booking rejects initiated_by venue from a customer with forbidden'
);
select throws_code(
  $$ select booking.move_booking('club', get_token('kenji'), get_booking_id('ana'), '2027-03-05 14:00') $$,
  'not_found', 'move_booking rejects the token of another booking with not_found'
);
select throws_code(
  $$ select booking.move_booking('club', get_token('north_manager'), get_booking_id('ana'), resource => 'hall') $$,
  'not_found', 'move_booking rejects an API key that is restricted to another location with not_found'
);

-- A booking moves before and after the deadline of move_notice_minutes.
\ir ../support/case.psql
select set_up_club(
  '{"tenant": {"move_notice_minutes": 1440}}',
  game => '{"price": "300", "rates": [{"from": "18:00", "to": "22:00", "price": "400"}]}'
);
select add_desk_booking('pia', '2027-03-03 18:00');
select is(
  (booking.move_booking('club', get_token('pia'), get_booking_id('pia'), '2027-03-03 12:00')).refunded, 10000::bigint,
  'move_booking refunds the price difference for a cheaper time'
);
select set_clock('2027-03-02 12:00');
select throws_code(
  $$ select booking.move_booking('club', get_token('pia'), get_booking_id('pia'), '2027-03-04 12:00') $$,
  'too_late_to_move', 'move_booking rejects a customer within move_notice_minutes of the start with too_late_to_move'
);
select is(
  (booking.move_booking('club', get_token('desk'), get_booking_id('pia'), '2027-03-04 18:00')).due, 10000::bigint,
  'move_booking accepts staff within move_notice_minutes, and a higher price becomes due'
);
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('pia'));
select throws_code(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('pia'), '2027-03-05 18:00') $$,
  'booking_cancelled', 'move_booking rejects a cancelled booking with booking_cancelled'
);
select has_no_violations('a booking moves before and after the deadline of move_notice_minutes');

-- A lesson moves to another time, court and coach.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('tove', '2027-03-05 10:00', 'lesson', also => '{bruno}');
select is(
  (booking.move_booking('club', get_token('tove'), get_booking_id('tove'), '2027-03-05 12:00')).also, '{bruno}',
  'move_booking keeps the coach of a lesson by default'
);
select is(
  (resource, also), ('court2'::text, '{anouk}'::text[]),
  'move_booking assigns the court and coach that resource and also name'
)
from booking.move_booking('club', get_token('desk'), get_booking_id('tove'), resource => 'court2', also => '{anouk}');
select has_no_violations('a lesson moves to another time, court and coach');

-- A booking moves to a time when its provider is busy.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_paid_booking('ana', '2027-03-10 10:00');
select add_paid_booking('cy', '2027-03-10 12:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), get_id('kai'));
select from booking.assign_provider('club', get_token('desk'), get_booking_id('cy'), get_id('kai'));
select throws_code(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('cy'), '2027-03-10 10:00') $$,
  'provider_busy', 'move_booking by staff rejects a time when the provider is busy with provider_busy'
);
select is(
  (booking.move_booking('club', get_token('cy'), get_booking_id('cy'), '2027-03-10 10:00')).provider_id, null,
  'move_booking by a customer unassigns a provider who is busy at the new time'
);
select has_no_violations('a booking moves to a time when its provider is busy');

-- A customer moves two seats to another class.
\ir ../support/case.psql
select set_up_club(), add_class('first', '2027-03-02 18:00'), add_class('second', '2027-03-09 18:00');
select add_desk_booking('petra', '2027-03-02 18:00', 'clinic');
select register_name('wen', id, token)
from booking.create_hold('club', null, 'clinic', '2027-03-02 18:00', build_contact('wen'), attendees => '{Mei,Jun}');
select from booking.confirm_hold('club', get_token('desk'), get_id('wen'), 'later');
select from booking.move_booking('club', get_token('wen'), get_booking_id('wen'), '2027-03-09 18:00');
select is(
  (get_remaining('2027-03-02 18:00', 'clinic'), get_remaining('2027-03-09 18:00', 'clinic')), (5, 4),
  'move_booking transfers all of a booking''s seats to the class at the new time'
);
select has_no_violations('a customer moves two seats to another class');

-- A seat moves out of a class that has a provider.
\ir ../support/case.psql
select set_up_club(), add_key('provider'), add_class('second', '2027-03-05 12:00');
select from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 12:00', provider_id => get_id('provider'));
select add_desk_booking('uma', '2027-03-04 12:00', 'clinic');
select from booking.move_booking('club', get_token('desk'), get_booking_id('uma'), '2027-03-05 12:00');
select is((read_booking('uma')).provider_id, null, 'move_booking unassigns the provider of the class that a seat leaves');
select has_no_violations('a seat moves out of a class that has a provider');

-- Staff lengthen a booking in progress that a closure moved to another court.
\ir ../support/case.psql
select set_up_club(game => '{"durations": [120]}', resource => '{"step_minutes": 30}');
select add_desk_booking('ivo', '2027-03-01 10:00', resource => 'court'), set_clock('2027-03-01 10:35');
select from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-03-01 10:35', '2027-03-01 14:00', '{court}', action => 'move'
);
select register_name('closure', id)
from booking.close_resources('club', get_token('desk'), 'main', '2027-03-01 11:00', '2027-03-01 14:00');
select throws_code(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('ivo'), minutes => 120) $$,
  'not_on_sale', 'move_booking rejects extending a booking in progress into a closure with not_on_sale'
);
select from booking.reopen_resources('club', get_token('desk'), get_id('closure'));
select lives_ok(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('ivo'), minutes => 120) $$,
  'move_booking extends a booking in progress after the closure is removed'
);
select has_no_violations('staff lengthen a booking in progress that a closure moved to another court');

\ir ../support/teardown.psql
