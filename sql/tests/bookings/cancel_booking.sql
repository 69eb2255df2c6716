-- booking.cancel_booking: permissions and the refund argument. The game costs USD 100, with a deposit of USD 30.
\ir ../support/setup.psql
select plan(38);

-- A customer cancels after paying the deposit.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select is(
  (status, refunded, due), ('cancelled'::text, 0::bigint, 0::bigint),
  'cancel_booking keeps the deposit by default, and leaves no balance due'
)
from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(get_remaining('2027-03-05 10:00'), 1, 'cancel_booking releases the capacity of the booking immediately');
select has_no_violations('a customer cancels after paying the deposit');

-- A customer cancels twice after paying the balance.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), pay_balance('ana');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(format_refunds('ana'), 'stripe 7000', 'cancel_booking refunds a paid balance once when it is called twice');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'deposit');
select is(
  format_refunds('ana'), 'stripe 7000, stripe 3000',
  'cancel_booking with refund deposit refunds the deposit of a booking that is already cancelled'
);
select has_no_violations('a customer cancels twice after paying the balance');

-- An owner cancels twice with each value of refund. Each booking is named after its value.
\ir ../support/case.psql
select set_up_venue(court => '{"capacity": 3}');
select add_paid_booking(name, '2027-03-05 10:00'), pay_balance(name) from unnest('{none,deposit,all}'::text[]) name;
select count(booking.cancel_booking('club', get_token('owner'), get_booking_id(name), refund => name))
from unnest('{none,deposit,all,none,deposit,all}'::text[]) name;
select is(format_refunds('none'), '', 'cancel_booking with refund none refunds nothing');
select is(format_refunds('deposit'), 'stripe 3000', 'cancel_booking with refund deposit refunds only the deposit, once');
select is(format_refunds('all'), 'stripe 7000, stripe 3000', 'cancel_booking with refund all refunds both payments, once');
select has_no_violations('an owner cancels twice with each value of refund');

-- Callers other than an owner try to cancel.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_key('provider'), add_key('backend'), add_customer('ben');
select add_paid_booking('ana', '2027-03-05 10:00');
select throws_code(
  $$ select booking.cancel_booking('club', get_token('manager'), get_booking_id('ana'), refund => 'all') $$,
  'forbidden', 'cancel_booking rejects refund all from a manager with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('manager'), get_booking_id('ana'), refund => 'deposit') $$,
  'forbidden', 'cancel_booking rejects refund deposit from a manager with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('backend'), get_booking_id('ana'), refund => 'all') $$,
  'forbidden', 'cancel_booking rejects refund all from a backend with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('provider'), get_booking_id('ana')) $$,
  'forbidden', 'cancel_booking rejects a provider with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'), refund => 'all') $$,
  'forbidden', 'cancel_booking rejects refund all from the customer with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'), refund => 'none') $$,
  'forbidden', 'cancel_booking rejects refund none from the customer with forbidden'
);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ben'), get_booking_id('ana')) $$,
  'not_found', 'cancel_booking rejects another customer with not_found'
);
select is((status, refunded), ('cancelled'::text, 0::bigint), 'cancel_booking by a manager applies the cancellation policy')
from booking.cancel_booking('club', get_token('manager'), get_booking_id('ana'));
select has_no_violations('callers other than an owner try to cancel');

-- An unknown value of refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select throws_field(
  $$ select booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'half') $$,
  'refund', 'cancel_booking rejects an unknown value of refund'
);

-- An owner cancels a partly refunded booking.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), pay_balance('ana');
select from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 8000);
select from booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 500, as_credit => true);
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all');
select is(
  format_refunds('ana'), 'stripe 7000, stripe 1000, credit 500, stripe 1500',
  'cancel_booking with refund all excludes what was already refunded as money or as credit'
);
select has_no_violations('an owner cancels a partly refunded booking');

-- A customer cancels while a Checkout Session for the balance is open.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select from booking.open_balance_checkout('club', get_token('ana'), get_booking_id('ana'));
select open_session('ana');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(run_job(get_id('ana')), 'expire', 'cancel_booking queues the expiry of an open Checkout Session');
select is(
  (pay_session('ana'), format_refunds('ana')), ('refunded'::text, 'stripe 7000'::text),
  'confirm_deposit refunds a Checkout Session that was paid before cancel_booking could expire it'
);
select has_no_violations('a customer cancels while a Checkout Session for the balance is open');

-- A customer cancels a booking that was paid in cash.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-03 10:00', payment => 'cash');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  (format_refunds('ana'), array(select kind from unnest((booking.list_alerts('club', get_token('owner'))).items))),
  ('desk 7000'::text, '{refund_at_desk}'::text[]),
  'cancel_booking refunds a cash payment at the desk, and opens a refund_at_desk alert'
);
select has_no_violations('a customer cancels a booking that was paid in cash');

-- A booking at its start time.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), set_clock('2027-03-05 10:00');
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ana'), get_booking_id('ana')) $$,
  'booking_over', 'cancel_booking rejects the customer of a booking that has started with booking_over'
);

-- A customer cancels one seat in a class.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 18:00');
select add_desk_booking('ivo', '2027-03-04 18:00', 'clinic'), add_desk_booking('petra', '2027-03-04 18:00', 'clinic');
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select is(
  ((read_booking('petra')).status, get_remaining('2027-03-04 18:00', 'clinic')), ('confirmed'::text, 5),
  'cancel_booking releases one seat, and leaves the other bookings of the class confirmed'
);
select has_no_violations('a customer cancels one seat in a class');

-- An owner cancels on behalf of the venue.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-10 11:00');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), initiated_by => 'venue');
select is(
  format_refunds('ana'), 'stripe 10000',
  'cancel_booking by an owner with initiated_by venue refunds everything as money'
);
select has_no_violations('an owner cancels on behalf of the venue');

-- A manager cancels on behalf of the venue.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-10 12:00');
select throws_code(
  $$ select booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'), initiated_by => 'venue') $$,
  'forbidden', 'cancel_booking rejects initiated_by venue from a customer with forbidden'
);
select throws_field(
  $$ select booking.cancel_booking(
    'club', get_token('desk'), get_booking_id('ana'), refund => 'none', initiated_by => 'venue'
  ) $$,
  'refund', 'cancel_booking rejects refund none with initiated_by venue'
);
select from booking.cancel_booking('club', get_token('desk'), get_booking_id('ana'), initiated_by => 'venue');
select is(
  format_refunds('ana'), 'credit 10000',
  'cancel_booking by a manager with initiated_by venue refunds everything as credit'
);
select has_no_violations('a manager cancels on behalf of the venue');

-- A manager cancels a non-refundable booking without initiated_by.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-10 13:00');
select is(
  (booking.cancel_booking('club', get_token('desk'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking by a manager without initiated_by refunds nothing for a non-refundable booking'
);
select has_no_violations('a manager cancels a non-refundable booking without initiated_by');

\ir ../support/teardown.psql
