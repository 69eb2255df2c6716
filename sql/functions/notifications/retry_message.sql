create or replace function booking.retry_message(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.message
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'retry_message');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('retry_message', id)
  );
  v_message booking_data.messages;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.message, v_request.response::json);
  end if;

  select * into v_message from booking_data.messages m
  where m.tenant = v_caller.tenant and m.id = retry_message.id for update;
  if not found
    or booking_core.can_access_location(v_caller, (booking_core.load_hold(tenant, v_message.hold_id)).location)
      is not true
  then
    perform booking_core.raise_error('not_found');
  elsif v_message.status in ('sent', 'withdrawn') then
    perform booking_core.raise_error('message_not_failed');
  elsif v_message.status = 'queued' then
    return booking_core.store_idempotent_response(v_request, booking_core.serialize_message(v_message));
  end if;

  perform booking_core.resolve_dead_messages(v_caller, array[v_message], 'queued');
  select * into v_message from booking_data.messages m where m.tenant = v_message.tenant and m.id = v_message.id;
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_message(v_message));
end
$$;

comment on function booking.retry_message is 'POST /messages/{id}/retry
Queues a dead or skipped message again. The message is sent only if it is not outdated.
id: The id of the message.';
