-- Gives the roles that have report access the privileges on each object that has none yet: a view that a release adds,
-- or everything after `pg_restore --no-acl`. A privilege that an administrator revoked from one view stays revoked.
do $$
declare
  v_statement text;
begin
  for v_statement in
    select format('grant %s to %s', p.privilege, g.role_id)
    from (select distinct role_id from booking_core.valid_report_grants) g, (
      select 'usage on schema booking_report' from pg_namespace where nspname = 'booking_report' and nspacl is null
      union all
      select format('select on %s', oid::regclass) from pg_class
      where relnamespace = 'booking_report'::regnamespace and relkind = 'v' and relacl is null
        and relowner = 'slotkeeper_owner'::regrole
    ) p (privilege)
  loop
    execute v_statement;
  end loop;
end
$$;
