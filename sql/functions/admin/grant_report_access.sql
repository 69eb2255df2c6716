create or replace function booking_ops.grant_report_access(role_name text, tenant text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_role     regrole;
  v_moved_to text;
begin
  perform booking_core.require_administrator();
  if exists (select from pg_extension e where e.extname = 'citus') then
    raise feature_not_supported using
      message = 'the views of booking_report are not available on Citus',
      hint = 'Read reports through the API: see docs/guides/citus.md.';
  end if;

  v_role := booking_core.find_database_role(role_name);
  -- The lock makes a concurrent tenant move either see this grant or commit before this check.
  select t.moved_to into v_moved_to from booking_data.tenants t where t.tenant = grant_report_access.tenant for share;
  if not found then
    raise undefined_object using message = format('tenant %L does not exist in this database', tenant);
  elsif v_moved_to is not null then
    raise undefined_object using message = format('tenant %L has moved to the database named %s', tenant, v_moved_to);
  end if;

  insert into booking_core.report_grants (tenant, role_id, role_name) values (tenant, v_role, role_name)
  on conflict on constraint report_grants_pkey do update set role_name = excluded.role_name;
  execute format('grant usage on schema booking_report to %s', v_role);
  execute format('grant select on %s to %s', booking_core.format_report_views(), v_role);
end
$$;

comment on function booking_ops.grant_report_access is
'Lets a database role and its members read one tenant''s rows in the views of `booking_report`, and grants it the
privileges on that schema and its views. Only `slotkeeper_owner` or a superuser can call it. A repeated call has no
further effect.

role_name: The name of an existing database role, without quotes.
tenant: The code of the tenant.';
