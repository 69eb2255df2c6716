-- booking_ops.stripe_event_types
\ir ../support/setup.psql
select plan(1);

-- The subscription list.
\ir ../support/case.psql
select ok(
  booking_ops.stripe_event_types(
    
  ) @> '{checkout.session.completed,checkout.session.expired,refund.failed,charge.dispute.created}',
  'stripe_event_types includes Checkout Session, refund and dispute events'
);

\ir ../support/teardown.psql
