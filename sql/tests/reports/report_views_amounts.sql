-- The views of booking_report agree with the API after moves, refunds, credit and erasure
\ir ../support/setup.psql
select plan(17);
\ir ../series/fixtures.psql

-- Runs as the superuser, who reads every tenant. Returns the rows that only the views or only the API have.
create function list_differences() returns setof text language sql security definer as $$
  with api_bookings as (
    select * from unnest((booking.list_bookings('club', get_token('owner'))).items)
  ), api_payments as (
    select * from unnest((booking.list_payments('club', get_token('owner'))).items)
  ), api_rows (content) as (
    select (
      'booking', id, status, resource, starts_at, ends_at, customer_id, (customer).name, (customer).email, (price).subtotal,
      (price).discount, (price).tax, (price).total, (price).deposit, paid, refunded, refunded_as_credit, due
    )::text from api_bookings
    union all
    select ('line', b.id, l.ordinality, l.kind, l.quantity, l.amount)::text
    from api_bookings b, unnest((b.price).lines) with ordinality l
    union all
    select ('run', b.id, r.status, r.starts_at, r.ends_at, r.checked_in_at, r.attendance)::text
    from api_bookings b, unnest(b.runs) r
    union all
    select ('payment', id, method, status, amount, settled_amount, settled_fee, paid_at)::text from api_payments
    union all
    select ('refund', r.id, r.payment_id, r.method, r.status, r.amount, r.visits)::text from api_payments p, unnest(p.refunds) r
    union all
    select ('credit', c.id, k.money, k.visits)::text
    from stored.customers c, booking.get_credit('club', get_token('owner'), c.id) k
  ), view_rows (content) as (
    select (
      'booking', id, status, resource, starts_at, ends_at, customer_id, customer_name, customer_email, subtotal,
      discount, tax, total, deposit, paid, refunded, refunded_as_credit, due
    )::text from booking_report.bookings
    union all
    select ('line', booking_id, line_number, kind, quantity, amount)::text from booking_report.price_lines
    union all
    select ('run', booking_id, status, starts_at, ends_at, checked_in_at, attendee_count)::text from booking_report.attendance
    union all
    select ('payment', id, method, status, amount, settled_amount, settled_fee, paid_at)::text from booking_report.payments
    union all
    select ('refund', id, payment_id, method, status, amount, visits)::text from booking_report.refunds
    union all
    select (
      'credit', c.id, coalesce(sum(e.amount) filter (where e.unit = 'USD'), 0),
      coalesce(sum(e.amount) filter (where e.unit = 'visits'), 0)
    )::text
    from booking_report.customers c left join booking_report.credit_entries e on e.customer_id = c.id group by c.id
  )
  select 'API: ' || content from (table api_rows except all table view_rows) d
  union all
  select 'view: ' || content from (table view_rows except all table api_rows) d
$$;

-- Returns paid, refunded, refunded_as_credit and due, each summed over all bookings.
create function sum_amounts() returns numeric[] language sql security definer
return (select array[sum(paid), sum(refunded), sum(refunded_as_credit), sum(due)] from booking_report.bookings);

-- A booking with tax and a discount is paid through Stripe, lengthened, refunded in part and cancelled.
\ir ../support/case.psql
select set_up_club(
  '{"tenant": {"tax_percent": 10, "tax_included": false}, "discount_codes": {"SPRING": {"amount_off": "20"}}}',
  game => '{"durations": [120]}'
);
select add_hold('uma', '2027-03-05 10:00', discount_code => 'SPRING'), pay_deposit('uma');
select is_empty('select list_differences()', 'the views equal the API after a deposit');
select pay_balance('uma');
select from booking.move_booking('club', get_token('desk'), get_booking_id('uma'), '2027-03-06 10:00', minutes => 120);
select is(sum_amounts(), '{8800,0,0,11000}', 'bookings shows the amount due after a move to a longer time');
select is_empty('select list_differences()', 'the views equal the API after a move');
select from booking.refund_booking('club', get_token('owner'), get_booking_id('uma'), amount => 1000);
select is_empty('select list_differences()', 'the views equal the API after a partial refund');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('uma'), 'all');
select is(sum_amounts(), '{8800,8800,0,0}', 'bookings shows a full refund and nothing due after a cancellation');
select is_empty('select list_differences()', 'the views equal the API after a cancellation');
select from sync_payment('uma', responses => array[build_response(400)]);
select ok((sum_amounts())[2] < 8800, 'bookings excludes a failed refund from refunded');
select is_empty('select list_differences()', 'the views equal the API after a refund fails');

-- A booking that a visit paid for is halved and then cancelled.
\ir ../support/case.psql
select set_up_club(
  '{"packs": {"five": {"price": "400", "visits": 5}}}', '{"durations": [30], "deposit_percent": 100}',
  resource => '{"step_minutes": 30}'
);
select add_customer('ana');
select from booking.buy_pack('club', get_token('owner'), get_id('ana'), pack => 'five', method => 'cash');
select add_hold('game', '2027-03-05 12:00', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true);
select from booking.move_booking('club', get_token('desk'), get_booking_id('game'), minutes => 30, initiated_by => 'venue');
select is(sum_amounts(), '{10000,5000,5000,0}', 'bookings shows half of a visit as refunded in credit');
select is_empty('select list_differences()', 'the views equal the API after half of a visit is refunded');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('game'), 'all');
select is_empty('select list_differences()', 'the views equal the API after a booking with a visit is cancelled');
-- A refund of visits whose amount is not a whole number of visits.
update stored.refunds set visit_count = 0 where id = (select id from stored.refunds order by id limit 1);
select is_empty('select list_differences()', 'the views round a refund of visits down as the API does');

-- A prepaid series has a Dashboard refund, and one occurrence is cancelled.
\ir ../support/case.psql
select set_up_club(resource => '{"horizon_days": 28}');
select add_series('series', '10:00', '2027-03-03', count => 4, payment => 'upfront');
select pay_series('series');
select from sync_payment('series', refunds => array['{"id": "re_1", "status": "succeeded", "amount": 15000}'::jsonb]);
select from booking.cancel_booking('club', get_token('owner'), get_occurrence_booking_id('series', 2), 'all');
select is((sum_amounts())[1], 40000::numeric, 'bookings counts the one payment of a series once');
select is_empty('select list_differences()', 'the views equal the API after a Dashboard refund of a series');

-- A customer is erased.
\ir ../support/case.psql
select set_up_club(), add_paid_booking('ursula', '2027-03-02 10:00');
select from booking.set_booking_reference('club', get_token('owner'), get_booking_id('ursula'), 'ursula-1', '{"by": "ursula"}');
reset role;
create view personal_data as
select relname::text from pg_class
where relnamespace = 'booking_report'::regnamespace
  and query_to_xml('table ' || oid::regclass, true, false, '')::text ~* 'ursula';
select set_eq('table personal_data', array['bookings', 'customers'], 'only bookings and customers show personal data');
select from booking.erase_customer('club', get_token('owner'), (read_booking('ursula')).customer_id);
select is_empty('table personal_data', 'no view shows personal data after erase_customer');
select is_empty('select list_differences()', 'the views equal the API after an erasure');

\ir ../support/teardown.psql
