create or replace function booking_ops.list_report_access()
returns table (role_name text, tenant text)
language plpgsql stable set search_path = pg_catalog, pg_temp
as $$
begin
  perform booking_core.require_administrator();
  return query select g.role_name::text, g.tenant from booking_core.valid_report_grants g order by 1, 2;
end
$$;

comment on function booking_ops.list_report_access is
'Lists the grants that `grant_report_access` made in this database, by role and tenant. Only `slotkeeper_owner` or a
superuser can call it.';
