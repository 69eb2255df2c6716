create or replace function booking_ops.list_leftover_tenants()
returns table (tenant text, moved_to text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
  return query select * from booking_core.list_unfinished_tenant_moves() m where m.moved_to is not null;
end
$$;

comment on function booking_ops.list_leftover_tenants is
'Lists the tenants that have moved but still have rows in this database. An erasure in the new database does not remove
those rows.';
