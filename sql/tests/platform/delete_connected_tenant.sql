-- booking_ops.delete_tenant, for a tenant with a connected Stripe account
\ir ../support/setup.psql
select plan(4);
\ir ../stripe/connect_fixtures.psql

create function list_causes() returns text language sql
return (
  select string_agg(concat_ws(' ', c ->> 'cause', c ->> 'amount', c ->> 'unit'), ', ')
  from jsonb_array_elements(catch_error($$ select booking_ops.delete_tenant('club') $$) -> 'causes') c
);

create function disconnect_account() returns text language sql
return sync_account(build_response(403), build_response(403, '{"error": {"code": "account_invalid"}}'));

-- A refund that has succeeded, before the worker returns the platform fee.
\ir ../support/case.psql
select set_up_venue(), connect_account(), add_paid_booking('ana', '2027-03-02 10:00');
select run_job((get_latest_payment('ana')).id, build_list_response(), build_list_response(), build_response(200, '{
  "latest_charge": {"id": "ch_1", "balance_transaction": {
    "id": "txn_1", "amount": 3000, "fee": 75, "currency": "usd", "created": 1803891600,
    "fee_details": [{"type": "application_fee", "amount": 75}]
  }}
}'));
select booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all');
select sync_payment('ana', array[build_stripe_refund(r, 'succeeded')], responses => array[build_response(500)])
from stored.refunds r;
select is(list_causes(), 'unreturned_platform_fees 75 USD', 'delete_tenant rejects a platform fee that is not returned');
select disconnect_account();
select is(booking_ops.delete_tenant('club'), 'waiting', 'delete_tenant ignores the fee of a disconnected account');

-- A pending refund and an open dispute, whose outcomes cannot be read after the account is disconnected.
\ir ../support/case.psql
select set_up_venue(), connect_account();
select add_paid_booking('ana', '2027-03-02 10:00'), add_paid_booking('ben', '2027-03-02 12:00');
select booking.cancel_booking('club', get_token('owner'), get_booking_id('ana'), refund => 'all');
select sync_payment('ana', array[build_stripe_refund(r, 'pending')]) from stored.refunds r;
select booking.cancel_booking('club', get_token('owner'), get_booking_id('ben'), refund => 'none');
select sync_payment('ben', disputes => array[build_stripe_dispute('ben')]);
select is(list_causes(), 'open_disputes 3000 USD, unpaid_refunds 3000 USD', 'delete_tenant waits for an active account');
select disconnect_account();
select is(list_causes(), null, 'delete_tenant does not wait for a disconnected account');

\ir ../support/teardown.psql
