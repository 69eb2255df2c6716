create or replace function booking.retry_messages(
  tenant text, token text, channel text default null, idempotency_key text default null
)
returns booking.message_retry
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'retry_messages');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('retry_messages', channel)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.message_retry, v_request.response::json);
  end if;

  if channel is not null then
    perform booking_core.check_choice(channel, 'channel', '{mail,slack,push,google_calendar,webhook}');
  end if;

  return booking_core.store_idempotent_response(
    v_request, booking_core.retry_dead_messages(v_caller, channel, null, p_limit => 1000)
  );
end
$$;

comment on function booking.retry_messages is 'POST /messages/retry
Queues the oldest 1000 dead messages again. Each is sent only if it is not outdated, and a notification about a booking
that has ended is withdrawn.
channel: The channel to retry, which is mail, slack, push, google_calendar or webhook. The default is every channel.';
