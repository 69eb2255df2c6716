create or replace function booking_core.serialize_message(p_message booking_data.messages)
returns booking.message
language sql stable set plan_cache_mode = force_generic_plan
as $$
  select p_message.id, booking_core.get_message_channel(p_message),
    p_message.kind, p_message.status, (booking_core.load_hold(p_message.tenant, p_message.hold_id)).booking_id,
    p_message.due_at, p_message.sent_at, p_message.attempts, p_message.last_error
$$;
