-- booking.cancel_class
\ir ../support/setup.psql
select plan(11);

-- An owner cancels a class with paid, partly refunded and unpaid seats.
\ir ../support/case.psql
select set_up_club('{"tenant": {"currency": "EUR"}}'), add_class('clinic', '2027-03-04 18:00');
select add_paid_booking(name, '2027-03-04 18:00', 'clinic') from unnest('{ivo,petra,uma}'::text[]) name;
select add_hold('unpaid', '2027-03-04 18:00', 'clinic');
select from booking.refund_booking('club', get_token('owner'), get_booking_id('uma'), amount => 500);
select from booking.cancel_class('club', get_token('owner'), get_id('clinic'));
select results_eq(
  $$ select amount::integer from stored.refunds order by id $$, array[500, 2200, 2200, 1700],
  'cancel_class refunds each seat''s payment minus its earlier refunds'
);
select from booking.cancel_class('club', get_token('desk'), get_id('clinic'));
select is((select count(*) from stored.refunds), 4::bigint, 'cancel_class creates no refunds on a second call');
select is(
  ((read_hold('unpaid')).status, get_remaining('2027-03-04 18:00', 'clinic'), get_remaining('2027-03-04 18:00', 'lesson')),
  ('cancelled'::text, 0, 2), 'cancel_class cancels unpaid holds, stops selling seats, and releases the court and the coach'
);
select has_no_violations('an owner cancels a class with paid, partly refunded and unpaid seats');

-- A manager cancels a class.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 12:00'), add_paid_booking('ivo', '2027-03-04 12:00', 'clinic');
select throws_code(
  $$ select booking.cancel_class('club', get_token('ivo'), get_id('clinic')) $$,
  'forbidden', 'cancel_class rejects the token of a seat with forbidden'
);
select throws_code(
  $$ select booking.cancel_class('club', get_token('desk'), get_id('clinic'), as_credit => false) $$,
  'forbidden', 'cancel_class rejects as_credit false from a manager with forbidden'
);
select from booking.cancel_class('club', get_token('desk'), get_id('clinic'));
select is(format_refunds('ivo'), 'credit 2200', 'cancel_class by a manager refunds a seat as credit');
select has_no_violations('a manager cancels a class');

-- Classes that visits paid for are cancelled before and after the pack expires. The pack expires on 2027-03-04.
\ir ../support/case.psql
select set_up_club('{"packs": {"five": {"price": "100", "visits": 5, "valid_days": 3}}}'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select add_class('first', '2027-03-03 10:00'), add_hold('first_seat', '2027-03-03 10:00', 'clinic', caller => 'ana');
select add_class('second', '2027-03-09 10:00'), add_hold('second_seat', '2027-03-09 10:00', 'clinic', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('first_seat'), use_credit => true);
select from booking.open_checkout('club', get_token('ana'), get_id('second_seat'), use_credit => true);
select from booking.cancel_class('club', get_token('desk'), get_id('first'));
select set_clock('2027-03-08 09:00'), run_due_jobs();
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).visits, 1::bigint,
  'cancel_class shortly before a pack expires returns a visit that stays valid after the expiry'
);
select from booking.cancel_class('club', get_token('desk'), get_id('second'));
select run_due_jobs();
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).visits, 2::bigint,
  'cancel_class after a pack has expired returns a valid visit'
);
select has_no_violations('classes that visits paid for are cancelled before and after the pack expires');

\ir ../support/teardown.psql
