create or replace function booking.rotate_webhook_secret(
  tenant text, token text, id uuid, idempotency_key text default null
)
returns booking.webhook
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'rotate_webhook_secret');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('rotate_webhook_secret', id)
  );
  v_webhook booking_data.destinations;
  v_now     timestamptz;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.webhook, v_request.response::json);
  end if;

  v_webhook := booking_core.find_webhook(v_caller, id);
  v_now := booking_core.get_current_time();

  update booking_data.destinations d set secret_version = d.secret_version + 1, rotated_at = v_now
  where d.tenant = v_webhook.tenant and d.id = v_webhook.id
  returning * into v_webhook;

  perform booking_core.log_event(v_caller, 'webhook.rotated', v_webhook.id);
  return booking_core.store_idempotent_response(
    v_request, booking_core.serialize_webhook(v_caller, v_webhook, p_with_secret => true)
  );
end
$$;

comment on function booking.rotate_webhook_secret is 'POST /webhooks/{id}/rotate
Generates a new signing secret for a webhook. For 24 hours, events are also signed with the previous secret.
id: The id of the webhook.';
