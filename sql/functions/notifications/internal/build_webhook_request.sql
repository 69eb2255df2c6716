-- For 24 hours after a rotation, signing_secrets also contains the previous secret.
create or replace function booking_core.build_webhook_request(
  p_caller booking_core.caller, p_message booking_data.messages, p_webhook booking_data.destinations
)
returns jsonb
language plpgsql set timezone = 'UTC'
as $$
declare
  v_event          booking.event := (booking_core.read_event_feed(p_message.tenant, p_message.occasion - 1, 1))[1];
  v_oldest_version integer := p_webhook.secret_version
    - case when p_webhook.rotated_at > booking_core.get_current_time() - interval '24 hours' then 1 else 0 end;
begin
  return jsonb_build_object(
    'event_id', v_event.id,
    'body', jsonb_build_object(
      'type', v_event.type, 'timestamp', v_event.occurred_at, 'tenant', p_message.tenant, 'data', v_event
    ),
    'signing_secrets', array(
      select booking_core.derive_webhook_secret(p_caller, p_webhook.id, v)
      from generate_series(v_oldest_version, p_webhook.secret_version) v
    )
  );
end
$$;
