-- Raises hook_failed. p_reason completes a sentence about the hook. p_cause can contain private data, so only
-- PostgreSQL's log and staff receive it.
create or replace function booking_core.raise_hook_error(
  p_caller booking_core.caller, p_kind text, p_reason text, p_cause text default null,
  p_timed_out boolean default false
)
returns void
language plpgsql stable
as $$
declare
  v_name    text := booking_core.get_hook_name(p_caller.settings, p_kind);
  v_summary text := format('The %s hook %s %s', p_kind, v_name, p_reason);
  v_cause   text := coalesce(': ' || left(p_cause, 1000), '');
begin
  raise log 'tenant %: %.', p_caller.tenant, v_summary || v_cause;
  perform booking_core.raise_error(
    'hook_failed', v_summary || case when booking_core.is_staff(p_caller.role) then v_cause else '' end || '.',
    jsonb_build_object('hook', v_name, 'timed_out', p_timed_out)
  );
end
$$;
