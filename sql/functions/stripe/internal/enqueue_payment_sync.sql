-- Enqueues sync_payment for the payment that p_object refers to. Refund and dispute statuses can revert and events
-- arrive in any order, so an event only triggers a read from Stripe. An event for an unrecorded payment is ignored,
-- because record_session_payment enqueues the same job.
create or replace function booking_core.enqueue_payment_sync(
  p_caller booking_core.caller, p_account text, p_object jsonb
)
returns text
language plpgsql
as $$
begin
  perform booking_core.enqueue_job(p.tenant, 'sync_payment', p.id)
  from booking_data.payments p
  where p.tenant = p_caller.tenant and p.account = p_account and p.payment_intent = p_object ->> 'payment_intent';

  return case when found then 'queued' else 'ignored' end;
end
$$;
