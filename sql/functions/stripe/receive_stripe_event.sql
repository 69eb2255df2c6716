create or replace function booking_ops.receive_stripe_event(tenant text, account text, body bytea)
returns uuid
language plpgsql security definer set search_path = pg_catalog, pg_temp set lock_timeout = '5s'
as $$
declare
  v_caller  booking_core.caller := booking_core.enter_tenant(tenant);
  v_account booking_data.stripe_accounts := booking_core.find_stripe_account(v_caller.tenant, account);
  v_payload jsonb := booking_core.parse_json_bytes(body, 'event');
begin
  if v_payload ->> 'object' = 'v2.core.event' then
    perform booking_core.raise_error(
      'malformed_request',
      'This is a thin event, which has no data.object. Create the event destination with the Snapshot payload style.'
    );
  elsif jsonb_typeof(v_payload -> 'type') is distinct from 'string'
    or coalesce(v_payload ->> 'id', '') !~ '^[!-~]{1,255}$'
    or jsonb_typeof(v_payload #> '{data,object}') is distinct from 'object'
  then
    perform booking_core.raise_error('malformed_request', 'A Stripe event has an id, a type and data.object.');
  end if;

  return booking_core.store_stripe_event(
    v_account, booking_core.parse_jsonb(v_payload, 'event'), interval '30 seconds'
  );
end
$$;

comment on function booking_ops.receive_stripe_event is
'Stores a Stripe event and returns its id. A duplicate delivery returns the same id. Verify the signature before calling
it. Then commit, and pass the id to apply_stripe_event.
account: The code of the Stripe account in the venue file.
body: The raw body of the webhook request.';
