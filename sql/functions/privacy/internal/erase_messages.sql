-- Withdraws the queued mail about p_hold_ids, and removes p_pattern from the errors and alerts about those holds,
-- their messages and p_subject_ids. A message stores no address or text, but a mail server's error can quote them.
create or replace function booking_core.erase_messages(
  p_tenant text, p_hold_ids uuid[], p_subject_ids uuid[], p_pattern text
)
returns void
language plpgsql
as $$
declare
  v_message_ids uuid[] := array(
    select m.id from booking_data.messages m
    where m.tenant = p_tenant and m.last_error is not null
      and (m.hold_id = any (p_hold_ids) or m.subject_id = any (p_subject_ids))
  );
  v_subject_ids uuid[] := p_subject_ids || v_message_ids;
begin
  update booking_data.messages m set last_error = regexp_replace(m.last_error, p_pattern, 'Erased', 'g')
  where m.tenant = p_tenant and m.id = any (v_message_ids) and m.last_error ~ p_pattern;
  update booking_data.messages m set status = 'withdrawn'
  where m.tenant = p_tenant and m.hold_id = any (p_hold_ids) and m.status = 'queued' and m.destination_id is null;
  perform booking_core.rewrite_calendar_events(p_tenant, p_hold_ids);

  update booking_data.alerts a set detail = regexp_replace(a.detail, p_pattern, 'Erased', 'g')
  where a.tenant = p_tenant and a.subject_id = any (v_subject_ids) and a.detail ~ p_pattern;
  update booking_data.jobs j set last_error = regexp_replace(j.last_error, p_pattern, 'Erased', 'g')
  where j.tenant = p_tenant and j.subject_id = any (v_subject_ids) and j.last_error ~ p_pattern;
end
$$;
