-- Stores an event once per Stripe id, and returns the row's id. Enqueues a job that applies the event if it is still
-- unprocessed after p_apply_after.
create or replace function booking_core.store_stripe_event(
  p_account booking_data.stripe_accounts, p_payload jsonb, p_apply_after interval
)
returns uuid
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
  v_id  uuid;
begin
  insert into booking_data.stripe_events as e (tenant, id, account, stripe_id, type, payload, received_at)
  values (
    p_account.tenant, booking_core.generate_id(), p_account.code, p_payload ->> 'id', p_payload ->> 'type',
    booking_core.strip_event_payload(p_payload), v_now
  )
  on conflict (tenant, account, stripe_id) where stripe_id is not null do nothing
  returning e.id into v_id;

  if found then
    perform booking_core.enqueue_job(p_account.tenant, 'apply_stripe_event', v_id, v_now + p_apply_after);
  else
    select e.id into strict v_id from booking_data.stripe_events e
    where e.tenant = p_account.tenant and e.account = p_account.code and e.stripe_id = p_payload ->> 'id';
  end if;

  return v_id;
end
$$;
