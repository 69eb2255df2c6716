create or replace function booking_ops.revoke_report_access(role_name text, tenant text)
returns boolean
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_role        regrole;
  v_was_granted boolean;
begin
  perform booking_core.require_administrator();
  v_role := booking_core.find_database_role(role_name);

  delete from booking_core.report_grants g where g.tenant = revoke_report_access.tenant and g.role_id = v_role;
  v_was_granted := found;

  -- DROP ROLE fails while the role has privileges. The views' owner keeps its own.
  if v_role <> 'slotkeeper_owner'::regrole and booking_core.format_report_views() is not null
    and not exists (select from booking_core.valid_report_grants g where g.role_id = v_role)
  then
    execute format('revoke select on %s from %s', booking_core.format_report_views(), v_role);
    execute format('revoke usage on schema booking_report from %s', v_role);
  end if;
  return v_was_granted;
end
$$;

comment on function booking_ops.revoke_report_access is
'Ends a database role''s access to one tenant in `booking_report`, and returns whether it had that grant. If the role
has no other tenant, it also loses the privileges on the schema and its views. Only `slotkeeper_owner` or a superuser
can call it.

role_name: The name of an existing database role, without quotes.
tenant: The code of the tenant.';
