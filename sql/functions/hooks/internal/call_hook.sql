-- Calls the tenant's hook of p_kind for each of p_requests, and returns the results as text, in the same order.
--
-- PostgreSQL cannot start a timeout in the middle of a statement. The call therefore holds an advisory lock whose key
-- contains its deadline, and slotkeeper/db/hook_timeouts.py cancels the sessions whose deadline has passed. The
-- deadline uses the real clock, which tests cannot move.
create or replace function booking_core.call_hook(
  p_caller booking_core.caller, p_kind text, p_requests booking.hook_request[]
)
returns text[]
language plpgsql
as $$
declare
  c_timeout      constant interval := interval '2 seconds';
  c_lock_prefix  constant bigint := x'534B000000000000'::bigint;
  v_name         text := booking_core.get_hook_name(p_caller.settings, p_kind);
  v_fault        text := booking_core.get_hook_fault(p_caller.tenant, p_kind, v_name);
  v_deadline     timestamptz := clock_timestamp() + c_timeout;
  v_has_returned boolean := false;
  v_results      text[];
  v_sqlstate     text;
  v_message      text;
  v_context      text;
begin
  if v_fault is not null then
    if exists (
      select from booking_data.tenants t
      where t.tenant = p_caller.tenant and booking_core.get_hook_name(t, p_kind) is distinct from v_name
    ) then
      raise serialization_failure using message = format('the %s hook changed during this request', p_kind);
    end if;
    perform booking_core.raise_hook_error(p_caller, p_kind, v_fault);
  end if;

  -- A statement_timeout fires only once, so a statement that has caught one timeout must not call a hook again.
  if current_setting('slotkeeper.hook_timed_out', true) = booking_core.get_statement_key(p_caller.tenant) then
    perform booking_core.raise_hook_error(
      p_caller, p_kind, 'was not called, because a hook timed out earlier in this statement', p_timed_out => true
    );
  end if;

  begin
    perform pg_try_advisory_xact_lock_shared(c_lock_prefix + (extract(epoch from v_deadline) * 1000)::bigint);
    execute format('select booking_hooks.%I($1)', booking_core.get_hook_wrapper_name(p_caller.tenant, p_kind, v_name))
    into v_results using p_requests;
    -- The rollback releases the lock, and undoes the hook's writes and its changes to settings.
    v_has_returned := true;
    raise sqlstate 'SK001';
  exception when others or query_canceled or assert_failure then
    -- A hook can raise any SQLSTATE, including those of the error catalog.
    get stacked diagnostics v_sqlstate = returned_sqlstate, v_message = message_text, v_context = pg_exception_context;
  end;

  if clock_timestamp() >= v_deadline then
    perform booking_core.raise_hook_error(
      p_caller, p_kind, format('ran for more than %s seconds', date_part('epoch', c_timeout)), p_timed_out => true
    );
  elsif v_has_returned then
    return v_results;
  elsif v_sqlstate in ('40001', '40P01')
    -- The caller's own statement_timeout or lock_timeout, which is very short in a batch, is not a fault of the hook.
    or v_sqlstate in ('57014', '55P03') and split_part(v_context, e'\n', 1) not like '%RAISE'
  then
    raise exception 'the % hook % was interrupted by %', p_kind, v_name, case v_sqlstate
      when '40001' then 'a serialization failure' when '40P01' then 'a deadlock'
      when '55P03' then 'a lock timeout' else 'a statement timeout or a cancel request'
    end using errcode = v_sqlstate;
  end if;

  perform booking_core.raise_hook_error(
    p_caller, p_kind, 'raised an error', format('%s (SQLSTATE %s)', v_message, v_sqlstate)
  );
  return null;
end
$$;
