-- Records p_outcome on p_message and its destination. Returns a reschedule step if the message is to be retried.
create or replace function booking_core.record_delivery(
  p_caller booking_core.caller, p_message booking_data.messages, p_destination booking_data.destinations,
  p_outcome text, p_response jsonb
)
returns booking_core.job_step
language plpgsql
as $$
declare
  -- With a backoff of 5, 15, 45... seconds, capped at six hours, 12 attempts take 22 hours. Mail gets 13, because a
  -- provider's daily quota can take 24 hours to reset.
  c_max_attempts constant integer := case when p_message.destination_id is null then 13 else 12 end;
  v_now          timestamptz := booking_core.get_current_time();
  v_message      booking_data.messages := p_message;
  v_retry_after  interval := make_interval(secs => least(coalesce((p_response ->> 'retry_after')::integer, 0), 3600));
  v_retry_at     timestamptz;
begin
  -- A rate_limited outcome counts as an attempt only once the message is 24 hours overdue.
  if p_outcome not in ('withdrawn', 'skipped')
    and (p_outcome <> 'rate_limited' or v_now > p_message.due_at + interval '24 hours')
  then
    v_message.attempts := p_message.attempts + 1;
  end if;
  v_message.status := case
    when p_outcome in ('sent', 'withdrawn', 'skipped') then p_outcome
    when p_outcome = 'gone' and p_destination.channel = 'push' then 'withdrawn'
    when p_outcome in ('gone', 'rejected') or v_message.attempts >= c_max_attempts then 'dead'
    else 'queued'
  end;
  if p_outcome <> 'withdrawn' then
    -- SMTP errors can quote the recipient's address, which last_error must not store.
    v_message.last_error := case when p_outcome <> 'sent' then
      left(
        regexp_replace(concat_ws(' ', p_response ->> 'status', p_response ->> 'reason'), '\S+@\S+', '(address)', 'g'),
        300
      )
    end;
  end if;

  update booking_data.messages m
  set status = v_message.status, attempts = v_message.attempts, last_error = v_message.last_error,
      sent_at = case when p_outcome = 'sent' then v_now end,
      died_at = case when v_message.status = 'dead' then v_now end
  where m.tenant = p_message.tenant and m.id = p_message.id;

  if p_outcome = 'gone' then
    update booking_data.destinations d set disabled_at = v_now
    where d.tenant = p_destination.tenant and d.id = p_destination.id;
  elsif p_outcome = 'rate_limited' then
    v_retry_at := v_now + coalesce(nullif(v_retry_after, '0'), '30 seconds');
    update booking_data.destinations d set paused_until = v_retry_at
    where d.tenant = p_destination.tenant and d.id = p_destination.id;
  end if;

  -- Only mail deliveries are logged: an event for a webhook delivery would itself be delivered, in an infinite loop.
  if p_message.destination_id is null and p_message.hold_id is not null and v_message.status in ('sent', 'dead') then
    perform booking_core.log_event(
      p_caller, 'mail.' || v_message.status, p_message.hold_id,
      jsonb_build_object('mail', p_message.kind, 'message_id', p_message.id)
    );
  end if;

  if v_message.status = 'dead' then
    perform booking_core.report_dead_letter(p_caller, v_message, p_destination);
  elsif v_message.status = 'queued' then
    return booking_core.build_reschedule_step(coalesce(
      v_retry_at, v_now + greatest(v_retry_after, make_interval(secs => least(5 * 3 ^ (v_message.attempts - 1), 21600)))
    ));
  end if;

  return null;
end
$$;
