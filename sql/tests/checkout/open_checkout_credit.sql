-- booking.open_checkout with use_credit.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(25);

-- Credit that covers the deposit, in three lots.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"credit_valid_days": 30}}'), add_customer('ana');
select add_hold('game', '2027-03-02 10:00', caller => 'ana');
select add_credit('ana', 2000), add_credit('ana', 2000, valid_days => 3), add_credit('ana', 500, valid_days => 60);
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true)).status, 'nothing_due',
  'open_checkout books a hold whose deposit the credit covers'
);
select from booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true);
select is(
  format_ledger('ana'), 'grant 2000, spend -1000 | grant 2000, spend -2000 | grant 500',
  'open_checkout spends the lot that expires soonest first, and a repeated call spends nothing'
);
select has_no_violations('a deposit paid with credit');

-- Credit that would leave a card payment below Stripe's minimum of USD 0.50.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 2980), add_hold('game', '2027-03-02 10:00', caller => 'ana');
select is(
  ((booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true)).amount, (read_credit('ana')).money),
  (50::bigint, 30::bigint), 'open_checkout spends less credit so that the card payment reaches Stripe''s minimum'
);
select is(
  ((booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true)).amount, (read_credit('ana')).money),
  (50::bigint, 30::bigint), 'a repeated open_checkout spends no more credit'
);
select open_session('game');
select is(pay_session('game'), 'booked', 'confirm_deposit books a hold whose card payment completes its credit payment');
select is(
  array[paid, due], '{3000,7000}', 'a booking counts both its credit payment and its card payment as paid'
) from read_booking('game');
select has_no_violations('a deposit paid with credit and a card');

-- Two holds of one customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 1000), add_hold('first', '2027-03-03 10:00', caller => 'ana');
select add_hold('second', '2027-03-03 11:00', caller => 'ana');
select is(
  (booking.open_checkout('club', get_token('second'), get_id('second'))).amount, 3000::bigint,
  'open_checkout spends no credit without use_credit'
);
select from booking.open_checkout('club', get_token('ana'), get_id('first'), use_credit => true);
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('second'), use_credit => true)).amount, 3000::bigint,
  'open_checkout cannot spend credit that another hold has spent'
);
select has_no_violations('two checkouts with one lot');

-- A hold that is cancelled after it spent credit.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 1000), add_credit_checkout('game', '2027-03-03 10:00', 'ana');
select from booking.cancel_hold('club', get_token('game'), get_id('game'));
select from booking.cancel_hold('club', get_token('game'), get_id('game'));
select is((read_credit('ana')).money, 1000::bigint, 'cancel_hold returns the credit of a hold once when it is called twice');
select has_no_violations('a hold that spent credit is cancelled');

-- An expired lot, before the expire_credit job runs.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 5000, valid_days => 1), set_clock('2027-03-02 09:00');
select add_hold('game', '2027-03-05 12:00', caller => 'ana');
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true)).amount, 3000::bigint,
  'open_checkout does not spend a lot from its expires_at on'
);

-- An anonymous hold with the email of a customer who has credit.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_customer('eve'), add_credit('eve', 9000);
select add_hold('guest', '2027-03-04 10:00', email => 'eve@example.com');
select throws_code(
  $$ select booking.open_checkout('club', get_token('guest'), get_id('guest'), use_credit => true) $$,
  'forbidden', 'open_checkout raises forbidden for use_credit from an anonymous hold that has a customer''s email'
);
select throws_field(
  $$ select booking.open_checkout('club', get_token('manager'), get_id('guest'), use_credit => true) $$,
  'use_credit', 'open_checkout rejects use_credit from a manager for an anonymous hold'
);

-- A customer's hold, with other callers.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_customer('ana'), add_customer('eve'), add_credit('eve', 9000);
select add_hold('game', '2027-03-04 10:00', caller => 'eve');
select throws_code(
  $$ select booking.open_checkout('club', get_token('game'), get_id('game'), use_credit => true) $$,
  'forbidden', 'open_checkout raises forbidden for use_credit from a hold token'
);
select throws_code(
  $$ select booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true) $$,
  'not_found', 'open_checkout raises not_found for use_credit from another customer'
);
select is(
  ((booking.open_checkout('club', get_token('manager'), get_id('game'), use_credit => true)).status, format_ledger('eve')),
  ('nothing_due'::text, 'grant 9000, spend -3000'::text), 'open_checkout lets a manager spend the credit of the hold''s customer'
);
select has_no_violations('a manager spends a customer''s credit');

-- A pack of visits for the service lesson.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten'), add_hold('game', '2027-03-02 10:00', caller => 'ana');
select add_hold('one_hour', '2027-03-02 10:00', 'lesson', caller => 'ana');
select register_name('two_hours', id, token)
from booking.create_hold('club', get_token('ana'), 'lesson', '2027-03-02 10:00', minutes => 120);
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true)).amount, 3000::bigint,
  'open_checkout spends no visit on a service that the pack excludes'
);
select from booking.open_checkout('club', get_token('ana'), get_id('one_hour'), use_credit => true);
select from booking.open_checkout('club', get_token('ana'), get_id('two_hours'), use_credit => true);
select is(
  array[(read_booking('one_hour')).due, (read_booking('two_hours')).due, (read_credit('ana')).visits], '{0,4000,8}',
  'open_checkout spends one visit on each booking, which covers the service''s default duration'
);
select has_no_violations('two bookings paid with visits');

-- A pack of money credit for the service game.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'games', 'cash');
select add_hold('lesson', '2027-03-02 10:00', 'lesson', caller => 'ana');
select is(
  ((booking.open_checkout('club', get_token('ana'), get_id('lesson'), use_credit => true)).amount, (read_credit('ana')).money),
  (1000::bigint, 10000::bigint), 'open_checkout spends no money credit on a service that its pack excludes'
);

-- A pack whose payment is disputed.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten'), sync_dispute('pack');
select add_hold('lesson', '2027-03-02 10:00', 'lesson', caller => 'ana');
select is(
  (booking.open_checkout('club', get_token('ana'), get_id('lesson'), use_credit => true)).amount, 1000::bigint,
  'open_checkout spends no visit from a frozen lot'
);

\ir ../support/teardown.psql
