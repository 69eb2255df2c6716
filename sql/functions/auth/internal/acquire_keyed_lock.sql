-- Takes an exclusive lock on p_key until the transaction ends. p_key comes from hash_lock_key.
create or replace function booking_core.acquire_keyed_lock(p_tenant text, p_key bytea)
returns void
language plpgsql
as $$
begin
  insert into booking_data.keyed_locks as l (tenant, key) values (p_tenant, p_key)
  on conflict (tenant, key) do update set lock_count = l.lock_count + 1;
end
$$;
