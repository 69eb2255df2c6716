-- Creates the wrapper through which p_tenant calls p_function, and returns the qualified name of p_function. The
-- wrapper is a security definer function with the same owner as p_function, so the hook runs as that role however it is
-- declared or later replaced. The current role must be a member of slotkeeper_owner and of that owner.
create or replace function booking_core.create_hook_wrapper(p_tenant text, p_kind text, p_function regprocedure)
returns text
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_name    text;
  v_schema  regnamespace;
  v_owner   regrole;
  v_wrapper text;
begin
  if exists (select from pg_extension e where e.extname = 'citus') then
    perform booking_core.raise_error('forbidden', 'Hooks are not supported on Citus.');
  end if;

  select format('%s.%I', p.pronamespace::regnamespace, p.proname), p.pronamespace, p.proowner
  into strict v_name, v_schema, v_owner
  from pg_proc p where p.oid = p_function;
  -- From PostgreSQL 16, transferring ownership requires the SET option of the membership.
  if not pg_has_role(
    v_owner, case when current_setting('server_version_num')::integer < 160000 then 'member' else 'set' end
  ) then
    perform booking_core.raise_error('forbidden', format(
      '%1$s runs as its owner, %2$s, so only a member of %2$s or a superuser can register it.', v_name, v_owner
    ));
  end if;

  perform booking_core.drop_hook_wrapper(p_tenant, p_kind, v_name);
  v_wrapper := format('booking_hooks.%I', booking_core.get_hook_wrapper_name(p_tenant, p_kind, v_name));
  -- The settings make the hook's result independent of the caller's session, and undo pin_planner_settings.
  execute format(
    'create function %s(booking.hook_request[]) returns text[] language plpgsql security definer
     set search_path = %s, public, pg_temp set timezone = ''UTC'' set datestyle = ''ISO, MDY'' set enable_seqscan = on
     as %L',
    v_wrapper, v_schema, format($body$
declare
  v_results text[] := '{}';
begin
  for i in 1 .. pg_catalog.cardinality($1) loop
    v_results[i] := %s($1[i]);
  end loop;
  return v_results;
end
$body$, v_name)
  );
  execute format(
    'comment on function %s is %L', v_wrapper, format('Calls %s, the %s hook of %s.', v_name, p_kind, p_tenant)
  );
  execute format('revoke all on function %s from public', v_wrapper);
  execute format('grant execute on function %s to slotkeeper_definer', v_wrapper);

  -- A role can receive a function only if it can create one in that schema.
  if has_schema_privilege(v_owner, 'booking_hooks', 'create') then
    execute format('alter function %s owner to %s', v_wrapper, v_owner);
  else
    execute format('grant create on schema booking_hooks to %s', v_owner);
    execute format('alter function %s owner to %s', v_wrapper, v_owner);
    execute format('revoke create on schema booking_hooks from %s', v_owner);
  end if;

  return v_name;
end
$$;
