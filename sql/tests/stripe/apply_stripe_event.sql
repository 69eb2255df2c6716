-- booking_ops.apply_stripe_event
\ir ../support/setup.psql
select plan(20);

-- Stores an event and registers its id as event, replacing any earlier one.
create function add_event(type text, object jsonb, livemode boolean default false, account text default 'main')
returns void language sql as $$
  delete from registry where name = 'event';
  select register_name(
    'event',
    booking_ops.receive_stripe_event('club', account, build_stripe_event('evt_' || gen_random_uuid(), type, object, livemode))
  )
$$;

-- Events that do not match a Checkout Session of this account.
\ir ../support/case.psql
select set_up_venue(), add_hold('marek', '2027-03-02 10:00'), start_checkout('marek');
select booking_ops.put_stripe_account('club', 'next', 'sealed', 'two', livemode => false, starts_at => '2028-01-01');
select add_event('ping', '{}');
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'ignored', 'apply_stripe_event ignores an event of an unknown type'
);
select add_event('checkout.session.completed', build_stripe_session('marek', 'complete') || '{"id": "cs_x"}');
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'ignored',
  'apply_stripe_event ignores an unknown session that has a known client_reference_id'
);
select add_event('checkout.session.completed', build_stripe_session('marek', 'complete'), account => 'next');
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'ignored',
  'apply_stripe_event ignores a known session from another account'
);
select add_event('checkout.session.completed', build_stripe_session('marek', 'complete'), livemode => true);
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'ignored',
  'apply_stripe_event ignores an event whose livemode differs from the account''s'
);

-- A paid Checkout Session.
\ir ../support/case.psql
select set_up_venue(), add_hold('marek', '2027-03-02 10:00'), start_checkout('marek');
select add_event('checkout.session.completed', build_stripe_session('marek', 'complete'));
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'booked',
  'apply_stripe_event books the hold of a paid Checkout Session'
);
select hash_tenant_rows() as hash_before \gset
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'booked', 'a repeated apply_stripe_event returns the same outcome'
);
select is(hash_tenant_rows(), :'hash_before', 'a repeated apply_stripe_event changes no row');
select add_event('checkout.session.expired', build_stripe_session('marek', 'expired'));
select booking_ops.apply_stripe_event('club', get_id('event'));
select is(
  (get_latest_payment('marek')).status, 'paid',
  'apply_stripe_event keeps a payment paid when checkout.session.expired arrives later'
);
select has_no_violations('apply_stripe_event');

-- A Checkout Session with an unexpected mode.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 11:00'), start_checkout('ana');
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete') || '{"mode": "setup"}');
select throws_like(
  $$ select booking_ops.apply_stripe_event('club', get_id('event')) $$,
  '%mode or livemode is not%', 'apply_stripe_event raises an error for a known session whose mode is setup'
);

-- A completed Checkout Session that is not paid yet, at a venue that offers only cards.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana');
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete') || '{"payment_status": "unpaid"}');
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'processing',
  'apply_stripe_event returns processing for a completed session whose payment_status is unpaid'
);
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete'));
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'booked',
  'apply_stripe_event books a processing payment when a later event reports it paid'
);

-- A delayed payment that succeeds.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"payment_methods": ["card", "konbini"], "delayed_hold_hours": 24}}');
select add_hold('ana', '2027-03-05 10:00'), start_checkout('ana');
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete') || '{"payment_status": "unpaid"}');
select booking_ops.apply_stripe_event('club', get_id('event'));
select is(
  ((read_hold('ana')).expires_at, (booking.open_checkout('club', get_token('ana'), get_id('ana'))).status),
  (get_clock() + '24 hours', 'processing'::text),
  'a delayed payment extends the hold by delayed_hold_hours, and open_checkout opens no second session'
);
select advance_clock('23 hours');
select is(
  run_job(get_id('ana'), build_response(200, '{"payment_intent": {"status": "processing"}}')), 'fetch',
  'the sync_session job polls a delayed payment'
);
select add_event('checkout.session.async_payment_succeeded', build_stripe_session('ana', 'complete'));
select is(
  booking_ops.apply_stripe_event('club', get_id('event')), 'booked',
  'apply_stripe_event books the hold on checkout.session.async_payment_succeeded'
);
select has_no_violations('a delayed payment succeeds');

-- A delayed payment that fails.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"payment_methods": ["card", "konbini"], "delayed_hold_hours": 24}}');
select add_hold('ana', '2027-03-05 10:00'), start_checkout('ana');
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete') || '{"payment_status": "unpaid"}');
select booking_ops.apply_stripe_event('club', get_id('event'));
select add_event(
  'checkout.session.async_payment_failed', build_stripe_session('ana', 'complete') || '{"payment_status": "unpaid"}'
);
select booking_ops.apply_stripe_event('club', get_id('event'));
select is((read_hold('ana')).status, 'expired', 'apply_stripe_event expires the hold on checkout.session.async_payment_failed');
select has_no_violations('a delayed payment fails');

-- A delayed payment with no outcome.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"payment_methods": ["card", "konbini"], "delayed_hold_hours": 24}}');
select add_hold('ana', '2027-03-05 10:00'), start_checkout('ana');
select add_event('checkout.session.completed', build_stripe_session('ana', 'complete') || '{"payment_status": "unpaid"}');
select booking_ops.apply_stripe_event('club', get_id('event'));
select advance_clock('24 hours');
select is((read_hold('ana')).status, 'expired', 'a hold whose delayed payment has no outcome expires after delayed_hold_hours');
select has_no_violations('a delayed payment times out');

\ir ../support/teardown.psql
