-- booking.preview_cancel
\ir ../support/setup.psql
select plan(5);

-- A tier's deadline passes between a preview and the cancellation.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cancellation": [{"notice_minutes": 1440, "return_percent": 50}]}}');
select add_paid_booking('ana', '2027-03-02 15:00');
select is(
  (booking.preview_cancel('club', get_token('ana'), get_booking_id('ana'))).refunded, 1500::bigint,
  'preview_cancel returns the refund that the current tier allows'
);
select is(
  ((read_booking('ana')).status, format_refunds('ana')), ('confirmed'::text, ''::text),
  'preview_cancel neither cancels nor refunds the booking'
);
select set_clock('2027-03-01 15:01');
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ana'), get_booking_id('ana')) $$,
  'preview_outdated', 'cancel_booking raises preview_outdated when the refund differs from preview_cancel''s'
);
select from booking.preview_cancel('club', get_token('ana'), get_booking_id('ana'));
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).status, 'cancelled',
  'cancel_booking succeeds after a new call of preview_cancel'
);
select has_no_violations('a tier''s deadline passes between a preview and the cancellation');

\ir ../support/teardown.psql
