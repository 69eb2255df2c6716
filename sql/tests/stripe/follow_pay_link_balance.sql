-- booking.follow_pay_link: paying the balance of a booking.
\ir ../support/setup.psql
select plan(7);

-- A customer pays the balance of a finished booking through its pay link.
\ir ../support/case.psql
select set_up_club('{"add_ons": {"album": {"price": "20"}}}', game => '{"extra_guest_price": "10"}');
select booking_ops.set_public_url('club', 'https://example.com'), add_paid_booking('ana', '2027-03-02 10:00');
select from booking.change_extras('club', get_token('desk'), get_booking_id('ana'), guests => 3, add_ons => '{album}');
select from booking.finish_booking('club', get_token('desk'), get_booking_id('ana'), override => true);
select split_part((read_booking('ana')).pay_url, '/', -1) as pay_token \gset
select is(
  (booking.follow_pay_link('club', :'pay_token')).amount, 11000::bigint,
  'follow_pay_link requests the total minus the amount paid'
);
select open_session('ana');
select (get_latest_payment('ana')).id as payment_id \gset
select is(
  (booking.follow_pay_link('club', :'pay_token')).id, :'payment_id',
  'follow_pay_link reuses the open Checkout Session on a second call'
);
select from pay_session('ana');
select is(
  (status, due, pay_url), ('completed'::text, 0::bigint, null::text),
  'paying the Checkout Session from follow_pay_link completes a finished booking'
)
from read_booking('ana');
select has_no_violations('a customer pays the balance of a finished booking through its pay link');

-- The balance changes while a Checkout Session is open.
\ir ../support/case.psql
select set_up_club(game => '{"extra_guest_price": "10"}');
select booking_ops.set_public_url('club', 'https://example.com'), add_paid_booking('ana', '2027-03-02 10:00');
select split_part((read_booking('ana')).pay_url, '/', -1) as pay_token \gset
select from booking.follow_pay_link('club', :'pay_token');
select open_session('ana');
select build_stripe_session('ana', 'expired') as expired_session \gset
select from booking.change_extras('club', get_token('desk'), get_booking_id('ana'), guests => 2);
select from booking.follow_pay_link('club', :'pay_token');
select is(
  run_job(get_id('ana'), build_response(200, :'expired_session'), build_response(200, build_stripe_session('ana', 'open'))),
  'expire create', 'follow_pay_link expires the Checkout Session for the old balance before it creates the next'
);
select is(
  get_last_request() #>> '{params,line_items,0,price_data,unit_amount}', '8000',
  'follow_pay_link creates the next Checkout Session for the new balance'
);
select has_no_violations('the balance changes while a Checkout Session is open');

\ir ../support/teardown.psql
