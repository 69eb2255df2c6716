-- booking_ops.delete_tenant, for a tenant whose refund returns part of a platform fee
\ir ../support/setup.psql
select plan(3);
\ir ../stripe/connect_fixtures.psql

create function get_deletion_causes() returns jsonb language sql
return catch_error($$ select booking_ops.delete_tenant('club') $$) -> 'causes';

-- Stores a balance transaction of ana's payment.
create function add_settlement(kind text, fee bigint) returns void language sql as $$
  insert into stored.settlements (
    tenant, payment_id, stripe_id, source, kind, amount, fee, platform_fee, currency, occurred_at
  )
  select p.tenant, p.id, 'txn_' || gen_random_uuid(), 'ch_1', kind, 0, fee, fee, p.currency, '2027-03-03'
  from get_latest_payment('ana') p
$$;

-- A payment of 30.00 with a fee of 3.00, half of which is refunded in Stripe's dashboard.
\ir ../support/case.psql
select set_up_venue(), connect_account(fee_percent => '10'), add_paid_booking('ana', '2027-03-02 10:00');
select set_clock('2027-03-03 10:00');
select sync_payment('ana', refunds => array['{"id": "re_1", "status": "succeeded", "amount": 1500, "metadata": {}}'::jsonb]);
select is(
  get_deletion_causes(), '[{"cause": "unreturned_platform_fees", "count": 1, "amount": 150, "unit": "USD"}]',
  'delete_tenant rejects an unreturned fee that Stripe has not yet reported'
);
reset role;
select add_settlement('payment', 300), add_settlement('fee_refund', -100);
select is(get_deletion_causes() #>> '{0,amount}', '50', 'delete_tenant rejects the remainder of a partly returned fee');
select add_settlement('fee_refund', -50);
select is(booking_ops.delete_tenant('club'), 'waiting', 'delete_tenant begins once the fee is returned');

\ir ../support/teardown.psql
