-- booking.get_checkout
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(4);

-- A Checkout Session before and after the worker creates it.
\ir ../support/case.psql
select set_up_venue(), add_hold('pia', '2027-03-02 12:00');
select from booking.open_checkout('club', get_token('pia'), get_id('pia'));
select is(
  (status, url), ('opening'::text, null::text), 'get_checkout returns opening and no url until the worker creates the session'
) from booking.get_checkout('club', get_token('pia'), (get_latest_payment('pia')).id);
select open_session('pia');
select is(
  (status, url), ('open'::text, 'https://example.com/pay/' || id), 'get_checkout returns the url of an open Checkout Session'
) from booking.get_checkout('club', get_token('pia'), (get_latest_payment('pia')).id);

-- A request that Stripe rejected.
\ir ../support/case.psql
select set_up_venue(), add_hold('pia', '2027-03-02 12:00');
select from booking.open_checkout('club', get_token('pia'), get_id('pia'));
select run_job(get_id('pia'), build_response(400));
select throws_code(
  $$ select booking.get_checkout('club', get_token('pia'), (get_latest_payment('pia')).id) $$,
  'checkout_failed', 'get_checkout reports a request that Stripe rejected with checkout_failed'
);

-- The checkout of another customer's pack.
\ir ../support/case.psql
select set_up_pack_venue(), add_customer('ben');
select register_name('pack', (booking.buy_pack('club', get_token('ana'), get_id('ana'), 'ten')).order_id), open_session('pack');
select throws_code(
  $$ select booking.get_checkout('club', get_token('ben'), (get_latest_payment('pack')).id) $$,
  'not_found', 'get_checkout raises not_found for a customer other than the buyer of the pack'
);

\ir ../support/teardown.psql
