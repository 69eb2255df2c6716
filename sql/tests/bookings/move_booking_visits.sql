-- booking.move_booking: changing the length of a booking that was paid with a visit from a pack.
\ir ../support/setup.psql
select plan(11);
\ir fixtures.psql

-- Creates the customer uma and her booking game: 60 minutes at price, paid with a visit, with an unpaid add-on.
create function set_up_visit_booking(patch jsonb, price text, discount_code text default null) returns void language sql as $$
  select set_up_club(patch || '{
    "packs": {"ten": {"price": "900", "visits": 10}}, "add_ons": {"racket": {"price": "50"}},
    "discount_codes": {"SPRING": {"amount_off": "20"}}
  }', game => jsonb_build_object('price', price, 'durations', '{90,120}'::integer[]), resource => '{"step_minutes": 30}');
  select add_customer('uma');
  select from booking.grant_credit('club', get_token('owner'), get_id('uma'), pack => 'ten');
  select add_hold('game', '2027-03-05 10:00', discount_code => discount_code, caller => 'uma');
  select from booking.open_checkout('club', get_token('uma'), get_id('game'), use_credit => true);
  select null::void from booking.change_extras('club', get_token('desk'), get_booking_id('game'), add_ons => '{racket}')
$$;

-- The venue halves a booking that a visit paid for, and its customer restores it.
\ir ../support/case.psql
select set_up_prepaid_club('{"packs": {"five": {"price": "400", "visits": 5}}}'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select add_hold('game', '2027-03-02 12:00', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true);
select from booking.move_booking('club', get_token('desk'), get_booking_id('game'), minutes => 30, initiated_by => 'venue');
select is(
  (booking.get_credit('club', get_token('ana'), get_id('ana'))).money, 5000::bigint,
  'move_booking with initiated_by venue refunds half of a visit as money credit'
);
select is(
  (booking.move_booking('club', get_token('ana'), get_booking_id('game'), minutes => 60)).due, 5000::bigint,
  'move_booking charges the credited amount to restore the length that a visit paid for'
);
select has_no_violations('the venue halves a booking that a visit paid for, and its customer restores it');

-- Staff change the length of a booking with a visit and a fixed discount.
\ir ../support/case.psql
select set_up_visit_booking('{}', price => '100', discount_code => 'SPRING');
select results_eq(
  $$ select (b.price).lines[1].amount
     from unnest('{90,120,60}'::integer[]) m, booking.move_booking(
       'club', get_token('desk'), get_booking_id('game'), minutes => m
     ) b $$,
  '{15000,20000,10000}'::bigint[], 'move_booking does not apply a fixed discount again to added minutes'
);
select has_no_violations('staff change the length of a booking with a visit and a fixed discount');

-- Staff change the length of a booking with a visit and rounded tax.
\ir ../support/case.psql
select set_up_visit_booking('{"tenant": {"currency": "KWD", "tax_percent": 8.25, "tax_included": false}}', price => '10.100');
select results_eq(
  $$ select (b.price).lines[1].amount
     from unnest('{120,60,120,60}'::integer[]) m, booking.move_booking(
       'club', get_token('desk'), get_booking_id('game'), minutes => m
     ) b $$,
  '{20200,10100,20200,10100}'::bigint[], 'move_booking loses nothing from the service line to the rounding of tax'
);
select has_no_violations('staff change the length of a booking with a visit and rounded tax');

-- Staff change the length of a booking with a visit, tax and move_return none.
\ir ../support/case.psql
select set_up_visit_booking('{"tenant": {"move_return": "none", "tax_percent": 8.25, "tax_included": false}}', price => '100.10');
select results_eq(
  $$ select (b.price).lines[1].amount
     from unnest('{120,60,120}'::integer[]) m, booking.move_booking(
       'club', get_token('desk'), get_booking_id('game'), minutes => m
     ) b $$,
  '{20020,10010,20020}'::bigint[], 'move_booking with move_return none restores the service line with the original length'
);
select has_no_violations('staff change the length of a booking with a visit, tax and move_return none');

-- Staff lengthen a booking with a visit, a fixed discount and move_return none.
\ir ../support/case.psql
select set_up_visit_booking('{"tenant": {"move_return": "none"}}', price => '100', discount_code => 'SPRING');
select results_eq(
  $$ select (b.price).lines[1].amount
     from unnest('{90,120}'::integer[]) m, booking.move_booking(
       'club', get_token('desk'), get_booking_id('game'), minutes => m
     ) b $$,
  '{15000,20000}'::bigint[],
  'move_booking with move_return none charges the usual price for minutes added to a discounted booking'
);
select has_no_violations('staff lengthen a booking with a visit, a fixed discount and move_return none');

\ir ../support/teardown.psql
