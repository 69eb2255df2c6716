-- Applies the same policy to every table, so that a new table cannot be omitted. If no tenant is set, slotkeeper.tenant
-- is null or empty, and no row matches.
do $$
declare
  v_rule  constant text := $rule$(tenant = current_setting('slotkeeper.tenant'::text, true))$rule$;
  v_table regclass;
begin
  for v_table in
    select c.oid
    from pg_catalog.pg_class c
    where c.relnamespace = 'booking_data'::regnamespace
      and c.relkind = 'r'
      and c.relname <> 'tenant_directory'
      -- Replacing a policy takes an exclusive lock on its table, so skip tables whose policy is already correct.
      and not (c.relrowsecurity and exists (
        select from pg_catalog.pg_policy p
        where p.polrelid = c.oid and p.polname = 'all_within_tenant' and p.polcmd = '*' and p.polwithcheck is null
          and p.polroles = array['slotkeeper_definer'::regrole::oid]
          and pg_catalog.pg_get_expr(p.polqual, p.polrelid) = v_rule
      ))
  loop
    execute format('alter table %s enable row level security', v_table);
    execute format('drop policy if exists all_within_tenant on %s', v_table);
    execute format('create policy all_within_tenant on %s to slotkeeper_definer using %s', v_table, v_rule);
  end loop;
end
$$;
