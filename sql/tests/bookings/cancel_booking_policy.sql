-- booking.cancel_booking: the cancellation policy, and how moves and closures affect it.
\ir ../support/setup.psql
select plan(26);

-- Applies a policy that refunds the whole deposit with 48 hours' notice, and half of it as credit with 24 hours' notice.
create function set_up_tiered_venue() returns void language sql
return set_up_venue(court => '{"capacity": 3}', patch => '{"tenant": {"cancellation": [
  {"notice_minutes": 1440, "return_percent": 50, "as": "credit"}, {"notice_minutes": 2880, "return_percent": 100}
]}}');

-- Creates a booking from 18:00 on 2027-03-02 for USD 140, with its deposit of USD 42 and its balance of USD 98 paid.
create function set_up_evening_booking(name text) returns void language sql as $$
  select set_up_club(game => '{"rates": [{"from": "18:00", "to": "22:00", "price": "140"}]}');
  select add_paid_booking(name, '2027-03-02 18:00');
  select pay_balance(name)
$$;

-- A customer cancels around the deadlines of tiers that the venue has removed.
\ir ../support/case.psql
select set_up_tiered_venue(), add_customer('ana');
select add_paid_booking(name, '2027-03-05 10:00', caller => 'ana') from unnest('{first_tier,second_tier,no_tier}'::text[]) name;
select pay_balance('second_tier'), set_up_venue(court => '{"capacity": 3}', game => '{"deposit_percent": 100}');
select set_clock('2027-03-03 10:00');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('first_tier'));
select is(
  format_refunds('first_tier'), 'stripe 3000',
  'cancel_booking applies the 48-hour tier from the time of purchase with exactly 48 hours'' notice'
);
select advance_clock('1 microsecond');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('second_tier'));
select is(
  format_refunds('second_tier'), 'stripe 7000, credit 1500',
  'cancel_booking applies the 24-hour tier one microsecond after the 48-hour deadline'
);
select set_clock('2027-03-04 10:00:01');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('no_tier'));
select is(format_refunds('no_tier'), '', 'cancel_booking refunds nothing one second after the last tier''s deadline');
select results_eq(
  $$ select e.type::text, e.amount::bigint
     from stored.credit_entries e join stored.credit_lots l on l.id = e.lot_id where l.customer_id = get_id('ana') $$,
  $$ values ('grant', 1500::bigint) $$, 'cancel_booking grants a refund as credit to the booking''s customer'
);
select has_no_violations('a customer cancels around the deadlines of tiers that the venue has removed');

-- A customer cancels a booking that predates the tiers.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00'), set_up_tiered_venue();
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking ignores tiers that were added after the purchase'
);
select has_no_violations('a customer cancels a booking that predates the tiers');

-- A customer cancels a booking with a deposit of 100%.
\ir ../support/case.psql
select set_up_venue(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-05 10:00');
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking refunds nothing with deposit_percent 100 and no tiers'
);
select has_no_violations('a customer cancels a booking with a deposit of 100%');

-- A manager cancels a booking that was finished early.
\ir ../support/case.psql
select set_up_tiered_venue(), add_key('manager'), add_customer('ana');
select add_paid_booking('game', '2027-03-05 10:00', caller => 'ana');
select from booking.finish_booking('club', get_token('manager'), get_booking_id('game'), override => true);
select throws_code(
  $$ select booking.cancel_booking('club', get_token('game'), get_booking_id('game')) $$,
  'booking_over', 'cancel_booking rejects the customer of a finished booking with booking_over'
);
select is(
  (booking.cancel_booking('club', get_token('manager'), get_booking_id('game'))).refunded, 0::bigint,
  'cancel_booking refunds nothing for a finished booking, whatever the notice'
);
select has_no_violations('a manager cancels a booking that was finished early');

-- A manager postpones a booking and then cancels it.
\ir ../support/case.psql
select set_up_tiered_venue(), add_key('manager'), add_paid_booking('ana', '2027-03-01 12:00');
select from booking.move_booking('club', get_token('manager'), get_booking_id('ana'), '2027-03-06 12:00');
select is(
  (booking.cancel_booking('club', get_token('manager'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking does not apply a better tier because a manager postponed the booking'
);
select has_no_violations('a manager postpones a booking and then cancels it');

-- A manager moves a booking before its start and then cancels it.
\ir ../support/case.psql
select set_up_evening_booking('ana'), set_clock('2027-03-02 17:30');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-09 18:00');
select set_clock('2027-03-03 09:00');
select is(
  (booking.cancel_booking('club', get_token('desk'), get_booking_id('ana'))).refunded, 9800::bigint,
  'cancel_booking refunds the balance of a booking that was moved before its start'
);
select has_no_violations('a manager moves a booking before its start and then cancels it');

-- A manager moves a booking after its start, and its customer moves it again.
\ir ../support/case.psql
select set_up_evening_booking('ana'), set_clock('2027-03-02 18:30');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-09 18:00');
select set_clock('2027-03-03 09:00');
select is(
  query_with_rollback(
    $$ select booking.cancel_booking('club', get_token('desk'), get_booking_id('ana')) $$, $$ select format_refunds('ana') $$
  ),
  '', 'cancel_booking refunds nothing for a booking that a manager moved after its start'
);
select from booking.move_booking('club', get_token('ana'), get_booking_id('ana'), '2027-03-11 10:00');
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).refunded, 4000::bigint,
  'cancel_booking adds nothing to the price difference of a second move, for a booking that had started'
);
select is(
  format_refunds('ana'), 'credit 4000',
  'move_booking refunds the price difference as credit for a booking that had started'
);
select has_no_violations('a manager moves a booking after its start, and its customer moves it again');

-- An owner gives a new start to a booking that had started.
\ir ../support/case.psql
select set_up_evening_booking('ana'), set_clock('2027-03-02 18:30');
select from booking.move_booking('club', get_token('desk'), get_booking_id('ana'), '2027-03-09 18:00');
select set_clock('2027-03-03 09:00');
select from booking.move_booking('club', get_token('owner'), get_booking_id('ana'), '2027-03-11 18:00');
select is(
  (booking.cancel_booking('club', get_token('desk'), get_booking_id('ana'))).refunded, 9800::bigint,
  'cancel_booking refunds the balance of a booking that had started, after an owner moves it'
);
select has_no_violations('an owner gives a new start to a booking that had started');

-- A customer cancels a non-refundable booking inside a closure.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-02 11:00');
select from booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03');
select from booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'));
select is(format_refunds('ana'), 'credit 10000', 'cancel_booking refunds everything as credit for a booking inside a closure');
select has_no_violations('a customer cancels a non-refundable booking inside a closure');

-- A customer cancels a non-refundable booking whose closure was removed.
\ir ../support/case.psql
select set_up_club(game => '{"deposit_percent": 100}'), add_paid_booking('ana', '2027-03-02 13:00');
select register_name('closure', id) from booking.close_resources('club', get_token('desk'), 'main', '2027-03-02', '2027-03-03');
select from booking.reopen_resources('club', get_token('desk'), get_id('closure'));
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).refunded, 0::bigint,
  'cancel_booking applies the cancellation policy again after reopen_resources'
);
select has_no_violations('a customer cancels a non-refundable booking whose closure was removed');

\ir ../support/teardown.psql
