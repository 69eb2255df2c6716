-- booking.preview_move
\ir ../support/setup.psql
select plan(4);
\ir fixtures.psql

-- A tier's deadline passes between a preview and the move.
\ir ../support/case.psql
select set_up_prepaid_club('{"tenant": {"cancellation": [{"notice_minutes": 1440, "return_percent": 50}]}}');
select add_paid_booking('ana', '2027-03-02 15:00');
select is(
  (booking.preview_move('club', get_token('ana'), get_booking_id('ana'), '2027-03-07 10:00', minutes => 30)).refunded,
  2500::bigint, 'preview_move returns the refund that the current tier allows for the removed minutes'
);
select is((read_booking('ana')).starts_at, '2027-03-02 15:00', 'preview_move does not move the booking');
select from booking.preview_cancel('club', get_token('ana'), get_booking_id('ana'));
select set_clock('2027-03-01 15:01');
select throws_code(
  $$ select booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-07 10:00', minutes => 30) $$,
  'preview_outdated', 'move_booking raises preview_outdated when the amounts differ from preview_move''s'
);
select has_no_violations('a tier''s deadline passes between a preview and the move');

\ir ../support/teardown.psql
