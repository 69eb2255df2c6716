-- Returns the function named p_name, by default in the schema public. Raises an error unless it fits p_kind.
create or replace function booking_core.find_hook_function(p_name text, p_kind text)
returns regprocedure
language plpgsql stable
as $$
declare
  v_result_type regtype := booking_core.get_hook_result_type(p_kind);
  v_parts       text[];
  v_function    record;
  v_reason      text;
begin
  begin
    v_parts := parse_ident(regexp_replace(p_name, '\(\s*(booking\.)?hook_request\s*\)$', ''));
  exception when invalid_parameter_value then
    v_parts := null;
  end;
  if (cardinality(v_parts) <= 2) is not true then
    perform booking_core.raise_field_error('function_name', 'must be a name such as public.check_booking');
  elsif cardinality(v_parts) = 1 then
    v_parts := 'public'::text || v_parts;
  end if;

  select p.oid, p.prokind, p.proretset, p.prorettype, p.proowner, n.nspname,
         p.pronargs = 1 and p.proargtypes[0] = 'booking.hook_request'::regtype as has_signature
  into v_function
  from pg_catalog.pg_proc p
  join pg_catalog.pg_namespace n on n.oid = p.pronamespace
  where p.proname = v_parts[2]::name and n.nspname = v_parts[1]::name
  order by has_signature desc
  limit 1;

  v_reason := case
    when not found then 'does not exist'
    when not v_function.has_signature then 'must take exactly one argument, of type booking.hook_request'
    when v_function.prokind <> 'f' then 'must be a function, not a procedure or an aggregate'
    when v_function.proretset or v_function.prorettype <> v_result_type then format(
      'returns %s, but a %s hook must return %s', pg_get_function_result(v_function.oid), p_kind, v_result_type
    )
    when starts_with(v_function.nspname, 'pg_temp') then 'must not be a temporary function'
    when v_function.proowner = 'slotkeeper_definer'::regrole then 'must not be owned by slotkeeper_definer'
    when not has_schema_privilege(v_function.proowner, v_function.nspname, 'usage') then format(
      'is owned by %s, which needs USAGE on the schema %I', v_function.proowner::regrole, v_function.nspname
    )
  end;
  if v_reason is not null then
    perform booking_core.raise_field_error('function_name', format('%I.%I %s', v_parts[1], v_parts[2], v_reason));
  end if;

  return v_function.oid;
end
$$;
