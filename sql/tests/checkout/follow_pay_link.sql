-- booking.follow_pay_link
\ir ../support/setup.psql
select plan(2);

-- The pay link of a booking with a balance due.
\ir ../support/case.psql
select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com'), add_paid_booking('ana', '2027-03-02 10:00');
select register_name('pay_link', null, substring((read_booking('ana')).pay_url from '[^/#=]+$'));
select is(
  (order_id, amount), (get_id('ana'), 7000::bigint), 'follow_pay_link opens a checkout for the balance of the link''s booking'
) from booking.follow_pay_link('club', get_token('pay_link'));
select throws_code(
  $$ select booking.follow_pay_link('club', get_token('ana')) $$, 'forbidden', 'follow_pay_link raises forbidden for a hold token'
);

\ir ../support/teardown.psql
