-- booking_ops.receive_stripe_event
\ir ../support/setup.psql
select plan(8);

-- Invalid requests.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  format($$ select booking_ops.receive_stripe_event('club', account => 'main', body => %L) $$, body),
  'malformed_request', format('receive_stripe_event rejects the body %s with malformed_request', body)
) from unnest(array['{', '[]', '{}', '{"id": "evt", "type": "x"}']) body;
select throws_code(
  $$ select booking_ops.receive_stripe_event('club', account => 'unknown', body => build_stripe_event('evt', 'x', '{}')) $$,
  'not_found', 'receive_stripe_event raises not_found for an unknown account'
);

-- An event that is delivered twice.
\ir ../support/case.psql
select set_up_venue(), add_hold('marek', '2027-03-02 10:00'), start_checkout('marek');
select register_name(
  'event',
  booking_ops.receive_stripe_event(
    'club', 'main', build_stripe_event('evt_1', 'checkout.session.completed', build_stripe_session('marek', 'complete'))
  )
);
select is((read_hold('marek')).status, 'active', 'receive_stripe_event stores an event without applying it');
select is(
  booking_ops.receive_stripe_event('club', 'main', build_stripe_event('evt_1', 'checkout.session.completed', '{}')),
  get_id('event'), 'receive_stripe_event returns the stored event''s id for a repeated Stripe event id'
);
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'booked',
  'receive_stripe_event keeps the first payload of a repeated event'
);

\ir ../support/teardown.psql
