-- booking.move_class
\ir ../support/setup.psql
select plan(39);
\ir fixtures.psql

-- Rejected start times.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 12:00'), add_paid_booking('ivo', '2027-03-04 12:00', 'clinic');
select add_desk_booking('leif', '2027-03-04 15:00', resource => 'court');
select throws_without_changes(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-04 15:00') $$,
  'slot_full', 'move_class rejects a time when its court is occupied with slot_full, and changes nothing'
);
select throws_without_changes(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-04 23:00') $$,
  'not_on_sale', 'move_class rejects a time outside opening hours with not_on_sale, and changes nothing'
);
select set_clock('2027-03-04 12:00');
select throws_code(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-12 12:00', override => true) $$,
  'booking_over', 'move_class rejects a class that has started with booking_over'
);

-- A class with bookings, unpaid holds, an expired hold and a waitlist moves.
\ir ../support/case.psql
select set_up_refundable_clinic(), add_class('clinic', '2027-03-04 12:00', seats => 4);
select register_name('expired', id, token)
from booking.create_hold('club', get_token('desk'), 'clinic', '2027-03-04 12:00', build_contact('expired'), override => true);
select start_checkout('expired'), advance_clock('61 minutes'), run_due_jobs();
select add_paid_booking(name, '2027-03-04 12:00', 'clinic') from unnest('{ivo,petra}'::text[]) name;
select add_hold('in_checkout', '2027-03-04 12:00', 'clinic'), start_checkout('in_checkout');
select add_hold('unpaid', '2027-03-04 12:00', 'clinic'), add_waitlist_entry('theo', '2027-03-04 12:00');
select is(
  (starts_at, seats_left), (timestamptz '2027-03-08 12:00', 1),
  'move_class changes the start, and keeps the booked seats'
)
from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-08 12:00', override => true);
select is(
  (starts_at, status, due), (timestamptz '2027-03-08 12:00', 'confirmed'::text, 0::bigint),
  'move_class moves each booking, which stays confirmed and paid'
)
from read_booking('ivo');
select is(
  array(select status from unnest((read_booking('ivo')).runs)), '{rescheduled,scheduled}',
  'move_class marks each booking''s run as rescheduled, and adds a run'
);
select results_eq(
  $$ select (data ->> 'to')::timestamptz
     from booking.get_history('club', get_token('desk'), get_booking_id('petra')) where type = 'booking.moved' $$,
  array[timestamptz '2027-03-08 12:00'], 'move_class logs booking.moved with the new start for each booking'
);
select is(
  array[get_remaining('2027-03-04 12:00', 'clinic'), get_remaining('2027-03-08 12:00', 'clinic')], '{0,1}',
  'move_class puts the remaining seats on sale at the new time only'
);
select is(
  array[get_remaining('2027-03-04 12:00', 'game'), get_remaining('2027-03-08 12:00', 'game')], '{2,1}',
  'move_class releases the court at the old time, and claims it at the new time'
);
select is(
  ((offer).status, (offer).starts_at), ('active'::text, timestamptz '2027-03-08 12:00'),
  'move_class moves the waitlist, and offers it the seats of the unpaid holds'
)
from read_waitlist_entry('theo');
select is(
  array[pay_session('in_checkout'), pay_session('expired')], '{refunded,refunded}',
  'confirm_deposit refunds a payment for the old start after move_class'
);
select has_no_violations('a class with bookings, unpaid holds, an expired hold and a waitlist moves');

-- A class moves into a week in which a customer has reached a quota.
\ir ../support/case.psql
select set_up_refundable_clinic('{"quotas": {"weekly": {"per_week": 1, "services": ["clinic"]}}}');
select add_class('clinic', '2027-03-04 12:00'), add_paid_booking('ivo', '2027-03-04 12:00', 'clinic');
select add_class('next', '2027-03-09 12:00');
select add_paid_booking('next_seat', '2027-03-09 12:00', 'clinic', email => 'ivo@example.com');
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-08 12:00', override => true);
select has_no_violations('move_class with override exceeds a quota');
select throws_without_changes(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-10 12:00') $$,
  'quota_reached', 'move_class raises quota_reached when a booking would exceed its quota at the new time'
);
select has_no_violations('a class moves into a week in which a customer has reached a quota');

-- A class with a finished booking moves.
\ir ../support/case.psql
select set_up_refundable_clinic(), add_class('clinic', '2027-03-08 12:00');
select add_paid_booking('petra', '2027-03-08 12:00', 'clinic');
select version as finished_version
from booking.finish_booking('club', get_token('desk'), get_booking_id('petra'), override => true) \gset
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-10 12:00', override => true);
select is(
  (version, starts_at), (:finished_version + 1, timestamptz '2027-03-10 12:00'),
  'move_class moves a booking that was finished early, and increments its version'
)
from read_booking('petra');
select has_no_violations('a class with a finished booking moves');

-- A manager postpones a class, and then moves it to two hours from the current time.
\ir ../support/case.psql
select set_up_refundable_clinic(), add_class('clinic', '2027-03-04 12:00'), add_paid_booking('ivo', '2027-03-04 12:00', 'clinic');
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-10 12:00', override => true);
select set_clock('2027-03-03 12:00');
select is(
  query_with_rollback(
    $$ select booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo')) $$, $$ select format_refunds('ivo') $$
  ),
  'credit 2200', 'cancel_booking refunds a seat in full, as credit, after a manager''s move_class postpones it'
);
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-03 14:00', override => true);
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select is(
  format_refunds('ivo'), 'credit 2200',
  'cancel_booking refunds a seat in full after move_class leaves two hours'' notice'
);
select has_no_violations('a manager postpones a class, and then moves it to two hours from the current time');

-- A manager moves a non-refundable seat to another class, postpones that class, and cancels the seat.
\ir ../support/case.psql
select set_up_refundable_clinic(), add_class('first', '2027-03-02 10:00'), add_class('second', '2027-03-02 12:00');
select add_paid_booking('ivo', '2027-03-02 10:00', 'clinic');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ivo'), '2027-03-02 12:00');
select from booking.move_class('club', get_token('desk'), get_id('second'), starts_at => '2027-03-12 12:00');
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select is(
  format_refunds('ivo'), 'credit 2200',
  'move_class by a manager does not make a non-refundable deposit refundable as money'
);
select has_no_violations('a manager moves a non-refundable seat to another class, postpones that class, and cancels the seat');

-- A class moves to an earlier day, and a customer cancels.
\ir ../support/case.psql
select set_up_refundable_clinic(), add_class('clinic', '2027-03-09 15:00'), add_paid_booking('ivo', '2027-03-09 15:00', 'clinic');
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-01 15:00');
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select is(
  format_refunds('ivo'), 'stripe 2200',
  'move_class to an earlier start keeps the money refund that the original start allowed'
);
select has_no_violations('a class moves to an earlier day, and a customer cancels');

-- Staff replace the coach of a class.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 18:00'), add_desk_booking('petra', '2027-03-04 18:00', 'clinic');
select from booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('wen'), guests => 2);
select is(
  (booking.move_class('club', get_token('desk'), get_id('clinic'), also => '{bruno}')).resources, '{court,bruno}',
  'move_class with also replaces the coach'
);
select is(get_remaining('2027-03-04 18:00', 'clinic'), 3, 'move_class with also keeps the seats that are taken');
select add_desk_booking('leif', '2027-03-04 18:00', 'lesson', also => '{anouk}');
select throws_without_changes(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), also => '{}', version => 1) $$,
  'version_conflict', 'move_class rejects a stale version with version_conflict, and changes nothing'
);
select throws_without_changes(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), resource => 'court2') $$,
  'slot_full', 'move_class rejects an occupied court with slot_full, and changes nothing'
);
select has_no_violations('staff replace the coach of a class');

-- Staff replace the provider of a class.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_key('eva', 'provider');
select register_name('clinic', id)
from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 12:00', provider_id => get_id('kai'));
select add_desk_booking('ivo', '2027-03-04 12:00', 'clinic');
select version as old_version from read_booking('ivo') \gset
select from booking.move_class('club', get_token('desk'), get_id('clinic'), provider_id => get_id('eva'));
select is((read_booking('ivo')).version, :old_version + 1, 'move_class with provider_id increments the version of each booking');
select add_desk_booking('wen', '2027-03-04 12:00', 'clinic');
select is(
  array(select name from booking.get_roster('club', get_token('eva'), get_id('clinic'))), '{Ivo,Wen}',
  'move_class with provider_id assigns existing and later seats to the new provider'
);
select is(
  array(select name from booking.get_roster('club', get_token('kai'), get_id('clinic'))), '{}',
  'move_class with provider_id leaves the previous provider no seats'
);
select throws_field(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), provider_id => get_id('desk')) $$,
  'provider_id', 'move_class rejects an API key whose role is not provider'
);
select has_no_violations('staff replace the provider of a class');

-- Staff enlarge and move a full class with a waitlist. Two seats are booked, and one is offered to the first entry.
\ir ../support/case.psql
select set_up_full_class();
select from booking.reduce_seats('club', get_token('family'), get_booking_id('family'), guests => 2, attendees => '{Mei,Ren}');
select throws_field(
  $$ select booking.move_class('club', get_token('desk'), get_id('clinic'), seats => 2) $$,
  'seats', 'move_class rejects fewer seats than are booked or held'
);
select is((seats, seats_left), (4, 0), 'move_class with seats enlarges a class, and the waitlist takes the new seat')
from booking.move_class('club', get_token('desk'), get_id('clinic'), seats => 4);
select is(
  ((read_waitlist_entry('second')).status, (read_waitlist_entry('third')).status), ('offered'::text, 'waiting'::text),
  'move_class with seats offers a new seat to the next waitlist entry'
);
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-06 10:00');
select results_eq(
  $$ select (e.offer).status, (e.offer).starts_at::date
     from unnest('{first,second,third}'::text[]) name, read_waitlist_entry(name) e $$,
  $$ values ('active', date '2027-03-06'), ('active', '2027-03-06'), (null, null) $$,
  'move_class renews existing offers at the new start, ahead of the entries that are waiting'
);
select has_no_violations('staff enlarge and move a full class with a waitlist');

\ir ../support/teardown.psql
