-- Returns the data of a Slack or push notification, or null if p_message is outdated or p_destination is not subscribed
-- to it.
create or replace function booking_core.build_staff_notification_request(
  p_caller booking_core.caller, p_message booking_data.messages, p_destination booking_data.destinations
)
returns jsonb
language plpgsql
as $$
declare
  v_hold              booking_data.holds := booking_core.load_hold(p_message.tenant, p_message.hold_id);
  v_notification_data jsonb;
begin
  if not booking_core.is_subscribed(p_destination, p_message.kind, v_hold) then
    return null;
  elsif p_message.kind = 'alert' then
    select jsonb_build_object('detail', a.detail) into v_notification_data
    from booking_data.alerts a
    where a.tenant = p_message.tenant and a.id = p_message.subject_id and a.resolved_at is null;
  elsif booking_core.is_message_current(p_message, v_hold) then
    v_notification_data := jsonb_build_object(
      'name', (v_hold.contact).name, 'times', booking_core.describe_times(p_message, v_hold)
    );
  end if;

  return v_notification_data || jsonb_build_object(
    'kind', p_message.kind, 'language', (p_caller.settings).language, 'venue', (p_caller.settings).name,
    'link', (p_caller.settings).public_url || '/' || p_caller.tenant || '/staff', 'push_keys', p_destination.push_keys
  );
end
$$;
