create or replace function booking_ops.list_connect_tenants(stripe_account text)
returns setof text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
  return query
  select d.tenant from booking_data.tenant_directory d
  where d.connected_accounts is not null and d.connected_accounts @> array[stripe_account] order by d.tenant;
end
$$;

comment on function booking_ops.list_connect_tenants is
'Lists the tenants that have a connected account with this id, including one that has moved to another database. Verify
each with the `secrets` of list_connected_accounts, because an imported archive can name any account.
stripe_account: The `account` field of a Connect event.';
