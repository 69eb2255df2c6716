create or replace function booking_core.resolve_alerts(p_caller booking_core.caller, p_subject_id uuid, p_kinds text[])
returns void
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
  v_id  uuid;
begin
  for v_id in
    update booking_data.alerts a set resolved_at = v_now
    where a.tenant = p_caller.tenant and a.subject_id = p_subject_id and a.kind = any (p_kinds)
      and a.resolved_at is null
    returning a.id
  loop
    perform booking_core.log_event(p_caller, 'alert.resolved', v_id);
  end loop;
end
$$;
