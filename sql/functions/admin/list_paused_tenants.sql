create or replace function booking_ops.list_paused_tenants()
returns setof text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
  return query select m.tenant from booking_core.list_unfinished_tenant_moves() m where m.moved_to is null;
end
$$;

comment on function booking_ops.list_paused_tenants is
'Lists the tenants that reject writes because a move to another database is in progress or was interrupted.';
