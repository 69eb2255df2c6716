-- Opens an alert. There is at most one for each kind and subject, and an existing one, even if resolved, is unchanged
-- unless p_reopen is true.
create or replace function booking_core.open_alert(
  p_caller booking_core.caller, p_kind text, p_subject_id uuid, p_detail text, p_reopen boolean default false
)
returns void
language plpgsql
as $$
declare
  v_id uuid;
begin
  insert into booking_data.alerts as a (tenant, id, kind, subject_id, detail, opened_at)
  values (
    p_caller.tenant, booking_core.generate_id(), p_kind, p_subject_id, left(p_detail, 1000),
    booking_core.get_current_time()
  )
  on conflict (tenant, subject_id, kind) do update
  set detail = excluded.detail, opened_at = excluded.opened_at, resolved_at = null where p_reopen
  returning a.id into v_id;

  if found then
    perform booking_core.log_event(
      p_caller, 'alert.opened', v_id, jsonb_build_object('kind', p_kind, 'subject_id', p_subject_id)
    );
  end if;
end
$$;
