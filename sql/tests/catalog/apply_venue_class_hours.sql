-- booking_ops.apply_venue: opening hours that exclude a scheduled class.
\ir ../support/setup.psql
select plan(4);

-- The venue shortens and restores its opening hours. One class is at 20:00, and one was scheduled for 06:00 with override.
\ir ../support/case.psql
select set_up_club(), add_class('evening', '2027-03-08 20:00');
select add_hold('seat', '2027-03-08 20:00', 'clinic'), add_hold('game', '2027-03-08 21:00');
select from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-08 06:00', override => true);
-- set_up_club calls apply_venue.
select set_up_club(resource => build_hours('08:00', '19:00'));
select is(
  ((read_hold('seat')).status, (read_hold('game')).status), ('cancelled'::text, 'cancelled'::text),
  'apply_venue cancels the unpaid holds that are outside the new opening hours'
);
select results_eq(
  $$ select to_char(starts_at, 'HH24:MI') from booking.availability('club', null, 'clinic', '2027-03-08', '2027-03-09') $$,
  array['06:00'], 'apply_venue stops selling a class outside the new opening hours, unless it was scheduled with override'
);
select from booking.close_resources('club', get_token('desk'), 'main', '2027-03-08 00:00', '2027-03-08 12:00');
select set_up_club();
select results_eq(
  $$ select to_char(starts_at, 'HH24:MI') from booking.availability('club', null, 'clinic', '2027-03-08', '2027-03-09') $$,
  array['20:00'], 'apply_venue resumes selling a class inside the restored hours, but not a class inside a closure'
);
select has_no_violations('the venue shortens and restores its opening hours');

\ir ../support/teardown.psql
