create or replace function booking.create_webhook(
  tenant text, token text, url text, types text[] default null, idempotency_key text default null
)
returns booking.webhook
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'create_webhook');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('create_webhook', url, types)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.webhook, v_request.response::json);
  end if;

  if cardinality(types) not between 1 and 100
    or exists (select from unnest(types) t where (t ~ '^[a-z_]{1,40}\.([a-z_]{1,40}|\*)$') is not true) then
    perform booking_core.raise_field_error(
      'types', 'must list 1 to 100 types of event, like booking.confirmed or booking.*'
    );
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.serialize_webhook(
    v_caller, booking_core.insert_destination(v_caller, 'webhook', 'url', url, types, null), p_with_secret => true
  ));
end
$$;

comment on function booking.create_webhook is 'POST /webhooks 201
Sends future events to a URL, in the Standard Webhooks format. If the URL is already registered, the call replaces its
types and enables it.
url: The http or https URL that receives the events.
types: The event types to send, such as booking.confirmed or refund.*. The default is every type.';
