create or replace function booking_ops.list_tenants()
returns setof text
language sql stable security definer set search_path = pg_catalog, pg_temp
as $$
  select d.tenant from booking_data.tenant_directory d where d.resident and d.tenant <> '_platform' order by d.tenant
$$;

comment on function booking_ops.list_tenants is 'Lists the code of every tenant that is stored in this database
and is not being moved or deleted.';
