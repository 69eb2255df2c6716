create or replace function booking.replay_webhook(
  tenant text, token text, id uuid, after text default null, idempotency_key text default null
)
returns booking.replay
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  c_batch_size   constant integer := 1000;
  v_caller       booking_core.caller := booking_core.authorize_operation(tenant, token, 'replay_webhook');
  v_request      booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('replay_webhook', id, after)
  );
  v_webhook      booking_data.destinations;
  v_after        bigint;
  v_now          timestamptz;
  v_events       booking.event[];
  v_queued_count integer;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.replay, v_request.response::json);
  end if;

  v_webhook := booking_core.find_webhook(v_caller, id);
  v_after := booking_core.parse_feed_cursor(after);
  v_now := booking_core.get_current_time();

  if v_webhook.disabled_at is not null then
    perform booking_core.raise_field_error(
      'id', 'refers to a disabled webhook: call create_webhook with its URL to enable it'
    );
  end if;

  perform booking_core.publish_events(v_caller);
  v_events := booking_core.read_event_feed(v_caller.tenant, v_after, c_batch_size);
  v_queued_count := booking_core.enqueue_messages(v_caller.tenant, array(
    select ('event', v_webhook.id, e.subject_id, e.position, null, v_now)::booking_core.message_draft
    from unnest(v_events) e where booking_core.is_webhook_subscribed(v_webhook, e.type)
  ), p_resend => true);

  return booking_core.store_idempotent_response(
    v_request,
    (v_queued_count, case when cardinality(v_events) = c_batch_size then (v_after + c_batch_size)::text end)
      ::booking.replay
  );
end
$$;

comment on function booking.replay_webhook is 'POST /webhooks/{id}/replay
Queues up to 1000 events from the event feed for a webhook, with their original ids, including events that it has
already received.
id: The id of the webhook.
after: The feed position after which to start. The default is the start of the feed.';
