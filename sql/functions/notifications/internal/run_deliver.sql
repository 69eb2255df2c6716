-- Builds the request for a message from the current rows, or records p_response, the response to that request. Delivery
-- is at least once: if a worker crashes before reporting a response, another sends the message again.
create or replace function booking_core.run_deliver(p_caller booking_core.caller, p_id uuid, p_response jsonb)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_message     booking_data.messages;
  v_destination booking_data.destinations;
  v_request     jsonb;
  v_outcome     text;
  v_due_at      timestamptz;
begin
  select * into v_message from booking_data.messages m
  where m.tenant = p_caller.tenant and m.id = p_id and m.status = 'queued' for update;
  if not found then
    return null;
  end if;
  select * into v_destination from booking_data.destinations d
  where d.tenant = p_caller.tenant and d.id = v_message.destination_id;

  if p_response is not null then
    v_outcome := booking_core.classify_delivery_response(coalesce(v_destination.channel, 'mail'), p_response);
    if v_destination.channel = 'google_calendar' and v_outcome in ('sent', 'exists') then
      v_request := booking_core.build_calendar_request(
        v_message, v_destination, p_response ->> 'step', v_outcome = 'exists'
      );
    elsif v_outcome = 'missing' then
      -- Google returns 404 if the event never existed or the calendar is not shared. Reading accessRole distinguishes
      -- them.
      v_request := jsonb_build_object(
        'step', 'check_access ' || split_part(p_response ->> 'step', ' ', 2), 'method', 'GET',
        'path', '/events?maxResults=1&fields=accessRole', 'body', null
      );
    end if;
    if v_request is null then
      return booking_core.record_delivery(p_caller, v_message, v_destination, v_outcome, p_response);
    end if;
  elsif v_destination.disabled_at is null then
    v_request := case v_destination.channel
      when 'webhook' then booking_core.build_webhook_request(p_caller, v_message, v_destination)
      when 'google_calendar' then booking_core.build_calendar_request(v_message, v_destination)
      when 'slack' then booking_core.build_staff_notification_request(p_caller, v_message, v_destination)
      when 'push' then booking_core.build_staff_notification_request(p_caller, v_message, v_destination)
      else booking_core.build_mail_request(p_caller, v_message)
    end;
  end if;

  v_due_at := greatest(v_message.due_at, v_destination.paused_until);
  if v_request is null then
    return booking_core.record_delivery(p_caller, v_message, v_destination, 'withdrawn', null);
  elsif v_due_at > booking_core.get_current_time() then
    return booking_core.build_reschedule_step(v_due_at);
  end if;

  return (v_request || jsonb_build_object(
    'channel', coalesce(v_destination.channel, 'mail'), 'id', v_message.id, 'address', v_destination.address,
    'secrets', v_destination.secrets
  ), null::timestamptz, null::text);
end
$$;
