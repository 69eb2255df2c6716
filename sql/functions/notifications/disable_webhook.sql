create or replace function booking.disable_webhook(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.webhook
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'disable_webhook');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('disable_webhook', id)
  );
  v_webhook booking_data.destinations;
  v_now     timestamptz;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.webhook, v_request.response::json);
  end if;

  v_webhook := booking_core.find_webhook(v_caller, id);
  v_now := booking_core.get_current_time();

  update booking_data.destinations d set disabled_at = v_now
  where d.tenant = v_webhook.tenant and d.id = v_webhook.id and d.disabled_at is null;
  if found then
    perform booking_core.log_event(v_caller, 'webhook.disabled', v_webhook.id);
  end if;

  return booking_core.store_idempotent_response(
    v_request, booking_core.serialize_webhook(v_caller, booking_core.find_webhook(v_caller, id))
  );
end
$$;

comment on function booking.disable_webhook is 'POST /webhooks/{id}/disable
Stops deliveries to a webhook, including those that are already queued.
id: The id of the webhook.';
