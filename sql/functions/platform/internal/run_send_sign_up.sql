-- Sends the link of a sign-up until it is delivered, used or expired, and deletes the row after 24 hours. The mail has
-- no text from the request, because the address is not verified.
create or replace function booking_core.run_send_sign_up(p_caller booking_core.caller, p_id uuid, p_response jsonb)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now     timestamptz := booking_core.get_current_time();
  v_minutes integer := booking_core.get_sign_up_link_minutes();
  v_sign_up booking_data.sign_ups;
begin
  select * into v_sign_up from booking_data.sign_ups s where s.tenant = p_caller.tenant and s.id = p_id;
  if not found or v_sign_up.created_at <= v_now - interval '24 hours' then
    delete from booking_data.sign_ups s where s.tenant = p_caller.tenant and s.id = p_id;
    return null;
  elsif p_response is not null then
    if booking_core.classify_delivery_response('mail', p_response) = 'failed' then
      return booking_core.build_failure_step(p_response ->> 'reason');
    end if;
  elsif v_sign_up.email is not null and v_sign_up.created_at > v_now - booking_core.minutes_to_interval(v_minutes) then
    return (jsonb_build_object(
      'channel', 'mail', 'id', p_id, 'kind', 'sign_up', 'email', v_sign_up.email, 'language', 'en',
      'venue', (p_caller.settings).name, 'minutes', v_minutes, 'stamped_at', v_now,
      'link', v_sign_up.public_url || '/signup#token=' || booking_core.sign_token(p_caller, 'signup', p_id, 0),
      'reply_to', null, 'invitation', null, 'template', null
    ), null::timestamptz, null::text);
  end if;

  return booking_core.build_reschedule_step(v_sign_up.created_at + interval '24 hours');
end
$$;
