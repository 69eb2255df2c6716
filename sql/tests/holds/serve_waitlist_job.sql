-- The serve_waitlist job, and the offers that other calls make when they release capacity
\ir ../support/setup.psql
select plan(23);
\ir fixtures.psql

-- One seat is released, and the first entry is for two guests.
\ir ../support/case.psql
select set_up_club(), add_class('class', '2027-03-02 18:00', seats => 2);
select add_desk_booking('ivo', '2027-03-02 18:00', 'clinic'), add_desk_booking('petra', '2027-03-02 18:00', 'clinic');
select add_waitlist_entry('pair', '2027-03-02 18:00', guests => 2), add_waitlist_entry('uma', '2027-03-02 18:00'),
  add_waitlist_entry('theo', '2027-03-02 18:00');
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select is(
  array[(read_waitlist_entry('pair')).status, (read_waitlist_entry('uma')).status, (read_waitlist_entry('theo')).status],
  '{waiting,offered,waiting}', 'cancel_booking offers a released seat to the first entry whose party fits'
);
select is(
  (read_waitlist_entry('uma')).offer.expires_at, '2027-03-01 09:30', 'a waitlist offer is a hold that expires after offer_minutes'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-02 18:00', build_contact('ben')) $$,
  'slot_full', 'create_hold rejects a seat that is on offer with slot_full'
);
select has_no_violations('a waitlist offer');

-- An offer is paid, and its booking is then cancelled.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'),
  add_waitlist_entry('theo', '2027-03-02 10:00');
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select register_name('offer', (offer).id, (offer).token) from read_waitlist_entry('uma');
select pay_deposit('offer');
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('offer'));
select is(
  ((read_waitlist_entry('uma')).offer.id, (read_waitlist_entry('theo')).offer.status),
  (get_id('offer'), 'active'::text), 'cancelling a booking made from an offer passes the seat to the next entry, not the same one'
);
select has_no_violations('cancelling a booking made from an offer');

-- Offers expire unanswered.
\ir ../support/case.psql
select set_up_club(), add_full_class();
select add_waitlist_entry(name, '2027-03-02 10:00') from unnest('{theo,vera,wim}'::text[]) name;
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select advance_clock('31 minutes');
select throws_code(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-02 10:00', build_contact('ben')) $$,
  'slot_full', 'create_hold rejects the seat of an expired offer while entries wait, with no worker running'
);
select run_due_jobs();
select is(
  array[(read_waitlist_entry('theo')).offer.status, (read_waitlist_entry('vera')).offer.status],
  '{expired,active}', 'the seat of an expired offer is offered to the next entry'
);
select set_clock('2027-03-02 09:50'), run_due_jobs();
select is(
  (read_waitlist_entry('wim')).offer.expires_at,
  '2027-03-02 10:00', 'an offer made 10 minutes before the start expires at the start'
);
select has_no_violations('expired offers');

-- A seat is released after the class has started.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'), set_clock('2027-03-02 10:10');
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ivo'));
select run_due_jobs();
select is(
  (status, (offer).id),
  ('missed'::text, null::uuid), 'a seat that is released after the start is not offered, and the entry is missed'
)
from read_waitlist_entry('uma');

-- A move releases a court 75 minutes before the start, for a service with 60 minutes of notice.
\ir ../support/case.psql
select set_up_club(game => '{"waitlist": true, "notice_minutes": 60}');
select add_desk_booking('ana', '2027-03-03 10:00'), add_desk_booking('ben', '2027-03-03 10:00'),
  add_waitlist_entry('noor', '2027-03-03 10:00', 'game');
select set_clock('2027-03-03 08:45');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ben'), '2027-03-03 12:00');
select is(
  ((offer).resource, (offer).expires_at),
  ('court2'::text, timestamptz '2027-03-03 09:00'), 'move_booking offers the released court until the notice period begins'
)
from read_waitlist_entry('noor');
select has_no_violations('an offer of a court that a move released');

-- Capacity is added by a reopening, and then by the venue definition.
\ir ../support/case.psql
select set_up_club(game => '{"waitlist": true}');
select id as closure_id
from booking.close_resources('club', get_token('desk'), 'main', '2027-03-05', '2027-03-06', '{court2}') \gset
select add_desk_booking('ana', '2027-03-05 10:00'), add_waitlist_entry('kenji', '2027-03-05 10:00', 'game'),
  add_waitlist_entry('lucia', '2027-03-05 10:00', 'game');
select from booking.reopen_resources('club', get_token('desk'), :'closure_id');
select run_due_jobs();
select is(
  (read_waitlist_entry('kenji')).offer.resource, 'court2', 'reopen_resources offers the reopened court to the first entry'
);
select set_up_club('{"resources": {"court": {"capacity": 2}}}', game => '{"waitlist": true}'), advance_clock('1 minute'),
  run_due_jobs();
select is((read_waitlist_entry('lucia')).offer.resource, 'court', 'apply_venue offers added capacity to the next entry');
select has_no_violations('offers of added capacity');

-- The holds that filled two slots expire, with no worker running.
\ir ../support/case.psql
select set_up_venue(
  '{"services": {"plain": {"resources": ["court"], "minutes": 60, "price": "10"}}}', game => '{"waitlist": true}'
);
select add_key('desk', 'manager'), add_desk_booking('mover', '2027-03-06 18:00');
select add_hold('ivo', '2027-03-02 10:00'), add_waitlist_entry('uma', '2027-03-02 10:00', 'game');
select add_hold('petra', '2027-03-07 10:00'), add_waitlist_entry('theo', '2027-03-07 10:00', 'game');
select advance_clock('11 minutes');
select throws_code(
  $$ select booking.create_hold('club', null, 'plain', '2027-03-02 10:00', build_contact('ben')) $$,
  'slot_full', 'create_hold for another service cannot take an expired hold''s slot ahead of the waitlist'
);
select throws_code(
  $$ select booking.move_booking('club', get_token('desk'), get_booking_id('mover'), '2027-03-02 10:00') $$,
  'slot_full', 'move_booking cannot take an expired hold''s slot ahead of the waitlist'
);
select throws_code(
  $$
    select booking.create_series(
      'club', get_token('desk'), 'game', '10:00', '2027-03-02', count => 1, customer => build_contact('ben'), resource => 'court'
    )
  $$,
  'series_conflict', 'create_series cannot take an expired hold''s slot ahead of the waitlist'
);
select is(get_remaining('2027-03-02 10:00'), 0, 'availability omits an expired hold''s slot while an entry waits for it');
select is(
  (select status from stored.waitlist_entries where id = get_id('uma')),
  'offered', 'availability makes the offer for an expired hold in its range'
);
select is(
  (select status from stored.waitlist_entries where id = get_id('theo')),
  'waiting', 'availability makes no offer for an expired hold outside its range'
);
select has_no_violations('availability makes an offer');

\ir ../support/teardown.psql
