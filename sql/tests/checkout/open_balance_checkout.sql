-- booking.open_balance_checkout
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(6);

-- A booking with a balance due.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00');
select is(
  (status, amount), ('opening'::text, 7000::bigint), 'open_balance_checkout opens a checkout for the balance due'
) from booking.open_balance_checkout('club', get_token('ana'), get_booking_id('ana'));
select open_session('ana'), pay_session('ana');
select throws_code(
  $$ select booking.open_balance_checkout('club', get_token('ana'), get_booking_id('ana')) $$,
  'nothing_due', 'open_balance_checkout raises nothing_due for a fully paid booking'
);

-- Credit that covers part of the balance.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 4500), add_credit_checkout('game', '2027-03-02 10:00', 'ana');
select is(
  (booking.open_balance_checkout('club', get_token('ana'), get_booking_id('game'), use_credit => true)).amount, 5500::bigint,
  'open_balance_checkout spends the remaining credit, and charges the rest to a card'
);
select has_no_violations('a balance is partly paid with credit');

-- A two-hour booking that has spent a visit.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', pack => 'ten');
select register_name('lesson', id, token)
from booking.create_hold('club', get_token('ana'), 'lesson', '2027-03-02 10:00', minutes => 120);
select from booking.open_checkout('club', get_token('ana'), get_id('lesson'), use_credit => true);
select from booking.open_balance_checkout('club', get_token('ana'), get_booking_id('lesson'), use_credit => true);
select is((read_credit('ana')).visits, 9::bigint, 'open_balance_checkout spends no second visit on a booking');

-- An anonymous booking with the email of a customer who has credit.
\ir ../support/case.psql
select set_up_venue(), add_customer('eve'), add_credit('eve', 9000);
select add_paid_booking('guest', '2027-03-04 10:00', email => 'eve@example.com');
select throws_code(
  $$ select booking.open_balance_checkout('club', get_token('guest'), get_booking_id('guest'), use_credit => true) $$,
  'forbidden', 'open_balance_checkout raises forbidden for use_credit from a paid hold that has a customer''s email'
);

\ir ../support/teardown.psql
