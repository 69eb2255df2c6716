-- The price hook, in quotes, holds, series and moves
\ir ../support/setup.psql
select plan(12);
\ir fixtures.psql

-- Moves the booking registered as ana, and returns its total.
create function move_and_get_total(starts_at timestamptz, initiated_by text default null) returns bigint language sql
return ((booking.move_booking(
  'club', get_token('owner'), get_booking_id('ana'), starts_at, initiated_by => initiated_by
)).price).total;

\ir ../support/case.psql
select set_up_club('{"tenant": {"tax_percent": 10, "tax_included": false}, "discount_codes": {"HALF": {"percent_off": 50}}}');
select add_hook('price', 'return r.amount + 2000'), add_hold('ana', '2027-03-02 10:00', discount_code => 'HALF');
select is(((read_hold('ana')).price).total, 6600::bigint, 'create_hold applies the discount and tax to the hook''s amount');
select is(
  (booking.get_quote('club', null, 'game', '2027-03-02 10:00', discount_code => 'HALF')).price, (read_hold('ana')).price,
  'get_quote returns the price of the hold'
);
select add_class('clinic', '2027-03-03 10:00');
select is(
  ((booking.get_quote('club', null, 'clinic', '2027-03-03 10:00', guests => 2)).price).lines[1].amount, 8400::bigint,
  'the hook sets the price of one seat in a class'
);
select is(
  ((booking.get_quote('club', get_token('desk'), 'game', '2027-03-02 23:00', override => true)).price).total,
  13200::bigint, 'the hook applies to a request with override'
);
select define_hook('price', 'return 0');
select is(((booking.get_quote('club', null, 'game', '2027-03-02 10:00')).price).total, 0::bigint, 'the hook can return 0');

-- Series.
\ir ../support/case.psql
select set_up_club(), add_customer('mia'), add_hook('price', 'return extract(day from r.starts_at) * 100');
select from booking.create_series('club', get_token('desk'), 'game', '10:00', '2027-03-02', 2, customer_id => get_id('mia'));
select results_eq(
  'select (price).total from stored.holds order by starts_at', array[200, 900]::bigint[], 'the hook prices each date of a series'
);

-- Moves. The price is USD 10 for each hour since midnight.
\ir ../support/case.psql
select set_up_club(), add_hook('price', 'return extract(hour from r.starts_at) * 1000');
select add_paid_booking('ana', '2027-03-09 10:00');
select is(
  ((booking.preview_move('club', get_token('ana'), get_booking_id('ana'), '2027-03-09 15:00')).price).total, 15000::bigint,
  'preview_move prices the new time with the hook'
);
select is(move_and_get_total('2027-03-09 15:00'), 15000::bigint, 'move_booking prices the new time with the hook');
select define_hook('price', 'return extract(hour from r.starts_at) * 3000');
select is(move_and_get_total('2027-03-09 10:00'), 10000::bigint, 'a move back restores the price after the hook has changed');
select is(move_and_get_total('2027-03-09 18:00', 'venue'), 10000::bigint, 'the hook cannot raise the price of a venue''s move');
select has_no_violations('moves that a hook priced');

-- Seats.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-09 10:00'), add_hook('price', 'return 1000');
select register_name('ana', id, token)
from booking.create_hold('club', get_token('desk'), 'clinic', '2027-03-09 10:00', build_contact('ana'), guests => 3);
select from booking.confirm_hold('club', get_token('desk'), get_id('ana'), 'later');
select define_hook('price', 'raise division_by_zero');
select is(
  ((booking.reduce_seats('club', get_token('desk'), get_booking_id('ana'), 2)).price).total, 2000::bigint,
  'reduce_seats keeps the price of the remaining seats without calling the hook'
);

\ir ../support/teardown.psql
