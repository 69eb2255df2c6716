"""Finds the owners, policies and privileges that stop row-level security from isolating tenants."""

# Reads only the system catalogs, so it needs no privilege. It returns no rows before the first migration.
_WITH_FAULTS = """
with definer as (
  select oid, rolsuper, rolbypassrls from pg_roles where rolname = 'slotkeeper_definer'
), schemas as (
  select oid, nspname from pg_namespace
  where nspname in ('booking', 'booking_ops', 'booking_json', 'booking_core', 'booking_data')
), tables as (
  select c.oid, c.relname, c.relowner, c.relrowsecurity from pg_class c
  where c.relnamespace = to_regnamespace('booking_data') and c.relkind = 'r'
    and c.relname !~ '^tenant_directory(_[0-9]+)?$'  -- A Citus shard has its id as a suffix.
), faults (priority, description, is_repairable) as (
  select 1, 'slotkeeper_definer bypasses row-level security. '
         'Run: alter role slotkeeper_definer nosuperuser nobypassrls', false
  from definer where rolsuper or rolbypassrls
  union all
  select 2, format('slotkeeper_definer is a member of %1$s, which owns the tables, so row-level security '
                   'does not apply to it. Revoke that membership.', t.relowner::regrole), false
  from tables t, definer d
  where t.relowner <> d.oid and not d.rolsuper and pg_has_role(d.oid, t.relowner, 'usage')
  group by t.relowner
  union all
  select 3, format('%s functions are owned by %s, not slotkeeper_definer, as after `pg_restore --no-owner`, '
                   'so row-level security does not apply to them.', count(*), p.proowner::regrole), true
  from pg_proc p join schemas s on s.oid = p.pronamespace, definer d
  where p.prosecdef and p.proowner <> d.oid
  group by p.proowner
  union all
  select 4, format('slotkeeper_definer owns %s, so row-level security does not apply to it.',
                   string_agg(t.relname, ', ' order by t.relname)), true
  from tables t join definer d on d.oid = t.relowner
  having count(*) > 0
  union all
  select 5, format('Row-level security is disabled, or the policy all_within_tenant is altered, on %s.',
                   string_agg(t.relname, ', ' order by t.relname)), true
  from tables t, definer d
  where not t.relrowsecurity or not exists (
    select from pg_policy p
    where p.polrelid = t.oid and p.polname = 'all_within_tenant' and p.polwithcheck is null
      and p.polroles = array[d.oid]
      and pg_get_expr(p.polqual, p.polrelid) = $$(tenant = current_setting('slotkeeper.tenant'::text, true))$$
  )
  having count(*) > 0
  union all
  select 6, format('The policy %1$I can show rows of other tenants to the functions. '
                   'As slotkeeper_owner, run: drop policy %1$I on booking_data.%2$I', p.polname, t.relname),
         false
  from pg_policy p join tables t on t.oid = p.polrelid, definer d
  where p.polpermissive and p.polname <> 'all_within_tenant' and exists (
    select from unnest(p.polroles) r where case when r = 0 then true else pg_has_role(d.oid, r, 'usage') end
  )
  union all
  select 7, format('Every role can execute trusted functions in %s.',
                   string_agg(distinct s.nspname, ' and ')), true
  from pg_proc p join schemas s on s.oid = p.pronamespace
  where s.nspname in ('booking_ops', 'booking_core') and has_function_privilege('public', p.oid, 'execute')
  having count(*) > 0
  union all
  select 8, 'The privileges on the schemas are missing, as after `pg_restore --no-acl`.', true
  from schemas s, definer d
  where not has_schema_privilege(d.oid, s.oid, 'usage')
  having count(*) > 0
  union all
  select 9, format('The owner, the security barrier or the tenant filter is altered on %s in booking_report.',
                   string_agg(v.relname, ', ' order by v.relname)), true
  from pg_class v, lateral (
    select bool_or(s.nspname = 'booking_data') as reads_table,
           bool_or(c.relname in ('tenants', 'valid_report_grants') and c.relkind = 'v' and c.oid <> v.oid)
             as has_filter
    from pg_rewrite r
    join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
    join pg_class c on d.refclassid = 'pg_class'::regclass and c.oid = d.refobjid
    join pg_namespace s on s.oid = c.relnamespace
    where r.ev_class = v.oid
  ) source
  where v.relnamespace = to_regnamespace('booking_report') and v.relkind = 'v' and source.reads_table and (
    not source.has_filter or v.reloptions is distinct from '{security_barrier=true}'
    or v.relowner in (select oid from definer)
  )
  having count(*) > 0
  union all
  select 10, 'Row-level security is disabled on booking_core.report_grants.', true
  from pg_class c
  where c.relnamespace = to_regnamespace('booking_core') and c.relname = 'report_grants'
    and not c.relrowsecurity
)
"""

# Each row is a fault's description and whether `slotkeeper migrate` repairs it.
ISOLATION_FAULTS = f"""{_WITH_FAULTS}
select description || case when is_repairable then ' Run `slotkeeper migrate`.' else '' end, is_repairable
from faults order by priority, description
"""

# All descriptions as one value, for Citus's run_command_on_all_nodes, whose sessions see the shards too.
NODE_ISOLATION_FAULTS = f"{_WITH_FAULTS} select string_agg(description, ' ' order by priority) from faults"
