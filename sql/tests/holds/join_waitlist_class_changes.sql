-- booking.join_waitlist: what happens to an entry when its class changes
\ir ../support/setup.psql
select plan(6);
\ir fixtures.psql

-- The service's length changes.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'),
  set_up_club('{"services": {"clinic": {"minutes": 45}}}');
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select is((read_waitlist_entry('uma')).status, 'offered', 'a waitlist entry gets an offer after the service''s minutes change');

-- The class moves to another court.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00', resource => 'court');
select from booking.move_class('club', get_token('desk'), get_id('class'), resource => 'court2');
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select is(
  (read_waitlist_entry('uma')).status, 'offered', 'a waitlist entry that names a court gets an offer after move_class changes it'
);

-- A second class is scheduled at the same time.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'),
  add_waitlist_entry('theo', '2027-03-02 10:00');
select add_class('second', '2027-03-02 10:00', seats => 1), advance_clock('2 minutes'), run_due_jobs(),
  add_waitlist_entry('vera', '2027-03-02 10:00');
select from booking.cancel_hold('club', get_token('desk'), (read_waitlist_entry('uma')).offer.id);
select is(
  array[(read_waitlist_entry('theo')).status, (read_waitlist_entry('vera')).status],
  '{offered,waiting}', 'a seat in a second class is offered first to an entry that is older than that class'
);
select has_no_violations('offers in a second class');

-- One of two simultaneous classes is cancelled, and the other then moves.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00');
select add_class('second', '2027-03-02 10:00', seats => 1), advance_clock('2 minutes'), run_due_jobs(),
  add_waitlist_entry('theo', '2027-03-02 10:00');
select from booking.cancel_class('club', get_token('desk'), get_id('second'));
select from booking.move_class('club', get_token('desk'), get_id('class'), starts_at => '2027-03-02 12:00');
select is(
  (read_waitlist_entry('theo')).starts_at, '2027-03-02 12:00', 'move_class moves the waitlist with the only remaining class'
);

-- One of two simultaneous classes moves, and the other is then cancelled.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_class('second', '2027-03-02 10:00', seats => 1),
  add_desk_booking('wim', '2027-03-02 10:00', 'clinic');
select add_waitlist_entry('uma', '2027-03-02 10:00');
select from booking.move_class('club', get_token('desk'), get_id('second'), starts_at => '2027-03-02 12:00');
select from booking.cancel_class('club', get_token('desk'), get_id('class'));
select is((read_waitlist_entry('uma')).status, 'left', 'cancel_class ends the waitlist when no class remains at its start');

\ir ../support/teardown.psql
