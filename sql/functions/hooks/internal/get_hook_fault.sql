-- Returns the reason why p_tenant cannot call p_function_name as its hook of p_kind, or null if it can. A function with
-- another owner than its wrapper would run with privileges that are not its owner's.
create or replace function booking_core.get_hook_fault(p_tenant text, p_kind text, p_function_name text)
returns text
language plpgsql stable
as $$
declare
  v_wrapper_name name := booking_core.get_hook_wrapper_name(p_tenant, p_kind, p_function_name);
  v_owner        oid;
  v_parts        name[];
  v_function     record;
begin
  select p.proowner into v_owner
  from pg_catalog.pg_proc p
  where p.proname = v_wrapper_name and p.pronamespace = 'booking_hooks'::regnamespace and p.prosecdef
    and p.proowner <> 'slotkeeper_definer'::regrole;
  if not found then
    return 'is not registered in this database';
  end if;

  v_parts := parse_ident(p_function_name);
  select p.proowner, p.prorettype, p.proretset into v_function
  from pg_catalog.pg_proc p
  join pg_catalog.pg_namespace n on n.oid = p.pronamespace
  where p.proname = v_parts[2] and n.nspname = v_parts[1]
    and p.pronargs = 1 and p.proargtypes[0] = 'booking.hook_request'::regtype;

  return case
    when not found then 'does not exist'
    when v_function.proowner <> v_owner then 'has changed owner since it was registered'
    when v_function.proretset or v_function.prorettype <> booking_core.get_hook_result_type(p_kind)
      then 'has changed result type since it was registered'
  end;
end
$$;
