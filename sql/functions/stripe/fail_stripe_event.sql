create or replace function booking_ops.fail_stripe_event(tenant text, id uuid, reason text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set lock_timeout = '5s'
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  update booking_data.stripe_events e set last_error = left(reason, 1000)
  where e.tenant = v_caller.tenant and e.id = fail_stripe_event.id and e.processed_at is null;
end
$$;

comment on function booking_ops.fail_stripe_event is
'Stores the error that prevented a Stripe event from being applied. Both Stripe and the worker retry the event.
id: The id that receive_stripe_event returned.
reason: The error message, of which the first 1000 characters are stored.';
