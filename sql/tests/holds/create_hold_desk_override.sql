-- booking.create_hold: what override lets staff bypass.
\ir ../support/setup.psql
select plan(4);

-- A time that overlaps a booking.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('leif', '2027-03-01 17:00', resource => 'court', payment => 'later');
select results_eq(
  $$ select c ->> 'id', (c ->> 'starts_at')::timestamptz
     from jsonb_array_elements(catch_error($call$
       select booking.create_hold(
         'club', get_token('desk'), 'game', '2027-03-01 16:45', build_contact('ana'), 'court', minutes => 45, override => true
       )
     $call$) -> 'clashes') c $$,
  $$ values (get_id('leif')::text, timestamptz '2027-03-01 17:00') $$,
  'create_hold with override rejects an occupied time, and lists the conflicting hold in clashes'
);

-- Staff book 40 minutes with less notice than notice_minutes.
\ir ../support/case.psql
select set_up_club(game => '{"notice_minutes": 30}');
select throws_code(
  $$ select booking.create_hold('club', get_token('desk'), 'game', '2027-03-01 09:10', build_contact('ivo')) $$,
  'notice_too_short', 'create_hold by staff without override rejects a start within notice_minutes with notice_too_short'
);
select register_name('ivo', id)
from booking.create_hold(
  'club', get_token('desk'), 'game', '2027-03-01 09:10', build_contact('ivo'), minutes => 40, override => true
);
select is(
  (booking.confirm_hold('club', get_token('desk'), get_id('ivo'), 'cash')).paid, 6666::bigint,
  'create_hold with override prorates the price for a length that the service does not list'
);
select has_no_violations('staff book 40 minutes with less notice than notice_minutes');

\ir ../support/teardown.psql
