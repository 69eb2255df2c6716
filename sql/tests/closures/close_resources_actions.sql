-- booking.close_resources: what each action does to holds, bookings, classes and series.
\ir ../support/setup.psql
select plan(34);
\ir ../classes/fixtures.psql
\ir ../series/fixtures.psql

-- Returns the kind and outcome of each of a closure's effects in start order, such as 'booking moved, hold cancelled'.
create function format_effects(closure booking.closure) returns text language sql as $$
  select string_agg(e.kind || ' ' || e.outcome, ', ' order by e.starts_at) from unnest(closure.effects) e
$$;

-- Staff close a day with the default action.
\ir ../support/case.psql
select set_up_club(), add_hold('pia', '2027-03-02 10:00'), start_checkout('pia'), add_desk_booking('ivo', '2027-03-02 11:00');
select results_eq(
  $$ select kind, outcome
     from unnest((booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03')).effects) $$,
  $$ values ('hold', 'cancelled'), ('booking', 'kept') $$, 'close_resources by default cancels an unpaid hold and keeps a booking'
);
select is(pay_session('pia'), 'refunded', 'confirm_deposit refunds a payment for a hold that close_resources cancelled');
select has_no_violations('staff close a day with the default action');

-- Staff close and reopen a day that has a full class and a waitlist. Two seats are booked, and two are offered.
\ir ../support/case.psql
select set_up_full_class();
select from booking.reduce_seats('club', get_token('family'), get_booking_id('family'), guests => 2, attendees => '{Mei,Ren}');
select from booking.move_class('club', get_token('desk'), get_id('clinic'), starts_at => '2027-03-06 10:00', seats => 4);
select register_name('closure', id) from booking.close_resources('club', get_token('desk'), 'main', '2027-03-06', '2027-03-07');
select is(
  ((read_booking('family')).status, (read_waitlist_entry('first')).status), ('confirmed'::text, 'waiting'::text),
  'close_resources by default keeps a booked seat and withdraws a waitlist offer'
);
select is(get_remaining('2027-03-06 10:00', 'clinic'), 0, 'availability does not list a class inside a closure');
select throws_code(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-06 10:00', build_contact('ana')) $$,
  'not_on_sale', 'create_hold rejects a seat in a class inside a closure with not_on_sale'
);
select has_no_violations('close_resources withdraws waitlist offers');
select from booking.reopen_resources('club', get_token('desk'), get_id('closure'));
select is(
  ((read_waitlist_entry('first')).status, (read_waitlist_entry('third')).status), ('offered'::text, 'waiting'::text),
  'reopen_resources offers the seats of a class again in waitlist order'
);
select has_no_violations('staff close and reopen a day that has a full class and a waitlist');

-- Staff preview, close and reopen a day with action credit.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ivo', '2027-03-02 10:00'), add_hold('pia', '2027-03-02 11:00');
select add_class('clinic', '2027-03-02 12:00'), add_desk_booking('uma', '2027-03-02 12:00', 'clinic');
select hash_tenant_rows() as hash_before \gset
select is(
  format_effects(
    booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03', action => 'credit', preview => true)
  ),
  'booking cancelled, hold cancelled, class cancelled', 'close_resources with preview lists the effects of action credit'
);
-- The preview is stored as an idempotency record.
delete from stored.idempotency_records;
select is(hash_tenant_rows(), :'hash_before', 'close_resources with preview changes no row except its own record');
select is(
  format_effects(booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03', action => 'credit')),
  'booking cancelled, hold cancelled, class cancelled', 'close_resources with action credit cancels bookings, holds and classes'
);
select results_eq(
  $$ select c.money
     from unnest('{ivo,uma}'::text[]) name, booking.get_credit('club', get_token('desk'), (read_booking(name)).customer_id) c $$,
  '{10000,2200}'::bigint[], 'close_resources with action credit grants each customer the amount that they paid'
);
select is(
  (select count(*) from booking.availability('club', null, 'game', '2027-03-02', '2027-03-03')), 0::bigint,
  'availability lists no starts inside a closure'
);
select count(booking.reopen_resources('club', get_token('desk'), id))
from booking.list_closures('club', get_token('desk'), 'main');
select is(get_remaining('2027-03-02 10:00'), 2, 'reopen_resources puts the time of cancelled bookings back on sale');
select has_no_violations('staff preview, close and reopen a day with action credit');

-- An owner closes a day with action refund.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('noor', '2027-03-03 10:00');
select throws_without_changes(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-03', '2027-03-04', action => 'refund') $$,
  'forbidden', 'close_resources rejects action refund from a manager with forbidden'
);
select from booking.close_resources('club', get_token('owner'), 'main', '2027-03-03', '2027-03-04', action => 'refund');
select is((read_booking('noor')).refunded, 3000::bigint, 'close_resources with action refund refunds everything that was paid');
select has_no_violations('an owner closes a day with action refund');

-- Staff close one court with action move. The other court is occupied at 11:00.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-04 10:00'), add_class('clinic', '2027-03-04 12:00');
select add_desk_booking('ben', '2027-03-04 11:00'), add_desk_booking('cy', '2027-03-04 11:00');
select is(
  format_effects(
    booking.close_resources('club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', '{court}', action => 'move')
  ),
  'booking moved, booking kept, class moved', 'close_resources with action move keeps a booking for which no other court is free'
);
select is((read_booking('ana')).resource, 'court2', 'close_resources with action move assigns a free court to a booking');
select has_no_violations('staff close one court with action move');

-- Staff close a coach with action move.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-05 10:00', 'lesson', 'court2', also => '{anouk}');
select from booking.close_resources('club', get_token('desk'), 'main', '2027-03-05', '2027-03-06', '{anouk}', action => 'move');
select is(
  (resource, also), ('court2'::text, '{bruno}'::text[]),
  'close_resources with action move replaces a closed coach, and keeps the court'
)
from read_booking('ana');
select has_no_violations('staff close a coach with action move');

-- Staff close the court of a booking in progress with action move.
\ir ../support/case.psql
select set_up_club(resource => '{"step_minutes": 30}'), add_desk_booking('ivo', '2027-03-01 10:00', resource => 'court');
select set_clock('2027-03-01 10:35');
select is(effects[1].outcome, 'moved', 'close_resources with action move moves a booking that is in progress')
from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-03-01 10:35', '2027-03-01 14:00', '{court}', action => 'move'
);
select has_no_violations('staff close the court of a booking in progress with action move');

-- Staff close the court of a series beyond the horizon with action move.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-04-06', count => 2);
select is(
  format_effects(
    booking.close_resources('club', get_token('desk'), 'main', '2027-04-06', '2027-04-07', '{court}', action => 'move')
  ),
  'occurrence moved', 'close_resources with action move moves an occurrence beyond the horizon'
);
select has_no_violations('staff close the court of a series beyond the horizon with action move');

-- Staff close the court of an unpaid series with action move.
\ir ../support/case.psql
select set_up_club(), add_series('oskar', '18:00', '2027-03-08', count => 2, weekdays => '{mon,tue}', payment => 'upfront');
select results_eq(
  $$ select outcome
     from unnest(
       (booking.close_resources(
         'club', get_token('desk'), 'main', '2027-03-08', '2027-03-10', '{court}', action => 'move'
       )).effects
     ) $$,
  array['cancelled', 'cancelled'], 'close_resources with action move cancels every occurrence of an unpaid series'
);
select has_no_violations('staff close the court of an unpaid series with action move');

-- Bookings are made between a preview and the closure.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 12:00');
select from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit', preview => true
);
select add_desk_booking('ana', '2027-03-04 10:00');
select throws_without_changes(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit') $$,
  'preview_outdated', 'close_resources raises preview_outdated when a booking was made after the preview'
);
select from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit', preview => true
);
select add_desk_booking('ben', '2027-03-04 12:00', 'clinic');
select throws_without_changes(
  $$ select booking.close_resources('club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit') $$,
  'preview_outdated', 'close_resources raises preview_outdated when a seat was booked after the preview'
);
select from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit', preview => true
);
select is(cardinality(effects), 2, 'close_resources succeeds after a new preview')
from booking.close_resources('club', get_token('desk'), 'main', '2027-03-04', '2027-03-05', action => 'credit');
select has_no_violations('bookings are made between a preview and the closure');

\ir ../support/teardown.psql
