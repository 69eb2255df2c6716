-- Queues a new write of each Google Calendar event of p_hold_ids, because its text contains names.
create or replace function booking_core.rewrite_calendar_events(p_tenant text, p_hold_ids uuid[])
returns void
language plpgsql
as $$
begin
  perform booking_core.enqueue_messages(p_tenant, array(
    select (
      'calendar', m.destination_id, m.subject_id, 0, m.hold_id, booking_core.get_current_time()
    )::booking_core.message_draft
    from booking_data.messages m
    where m.tenant = p_tenant and m.hold_id = any (p_hold_ids) and m.kind = 'calendar'
  ), p_resend => true);
end
$$;
