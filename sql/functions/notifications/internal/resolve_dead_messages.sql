-- Sets locked dead or skipped messages to p_status, which is queued or withdrawn, and clears their alerts.
create or replace function booking_core.resolve_dead_messages(
  p_caller booking_core.caller, p_messages booking_data.messages[], p_status text
)
returns void
language plpgsql
as $$
declare
  v_now         timestamptz := booking_core.get_current_time();
  v_message_ids uuid[] := array(select m.id from unnest(p_messages) m);
begin
  update booking_data.messages m set status = p_status, attempts = 0, due_at = v_now, died_at = null
  where m.tenant = p_caller.tenant and m.id = any (v_message_ids);

  -- Each mail has its own alert. A destination has one for all its messages.
  perform booking_core.resolve_alerts(p_caller, m.id, '{message_dead}')
  from unnest(p_messages) m where m.destination_id is null;
  perform booking_core.resolve_alerts(p_caller, d.id, '{message_dead}')
  from (select distinct m.destination_id from unnest(p_messages) m where m.destination_id is not null) d (id)
  where not exists (
    select from booking_data.messages m
    where m.tenant = p_caller.tenant and m.status = 'dead' and m.destination_id = d.id
  );

  perform booking_core.enqueue_job(m.tenant, 'deliver', m.id, p_queue => booking_core.get_message_queue(m))
  from unnest(p_messages) m where p_status = 'queued';
end
$$;
