create or replace function booking.subscribe_to_push(
  tenant text, token text, endpoint text, p256dh text, auth text, idempotency_key text default null
)
returns booking.push_subscription
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'subscribe_to_push');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('subscribe_to_push', endpoint, p256dh, auth)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.push_subscription, v_request.response::json);
  end if;

  if (p256dh ~ '^B[A-Za-z0-9_-]{86}=?$') is not true then
    perform booking_core.raise_field_error('p256dh', 'must be the subscription''s 65-byte key, in base64url');
  elsif (auth ~ '^[A-Za-z0-9_-]{22}(==)?$') is not true then
    perform booking_core.raise_field_error('auth', 'must be the subscription''s 16-byte secret, in base64url');
  end if;

  return booking_core.store_idempotent_response(v_request, row((booking_core.insert_destination(
    v_caller, 'push', 'endpoint', endpoint, null, jsonb_build_object('p256dh', p256dh, 'auth', auth)
  )).id)::booking.push_subscription);
end
$$;

comment on function booking.subscribe_to_push is 'POST /push_subscriptions 201
Subscribes a browser to push notifications about the bookings and alerts that the caller''s key can access. They continue
until the browser unsubscribes or the key is revoked.
endpoint: The endpoint URL of the browser''s PushSubscription.
p256dh: The 65-byte public key of the PushSubscription, in base64url.
auth: The 16-byte authentication secret of the PushSubscription, in base64url.';
