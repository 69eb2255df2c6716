-- Each pass deletes the locks with a negative lock_count and sets the others to -1; any use increments it. Deleting a
-- recently used lock would hide that use from a concurrent REPEATABLE READ transaction, which could then exceed a
-- quota.
create or replace function booking_core.prune_keyed_locks(p_tenant text, p_batch_size integer, p_position bytea)
returns booking_core.prune_result
language plpgsql
as $$
declare
  v_keys bytea[] := array(
    select b.key from booking_data.keyed_locks b
    where b.tenant = p_tenant and b.key > p_position order by b.key limit p_batch_size
    for update skip locked
  );
begin
  delete from booking_data.keyed_locks b where b.tenant = p_tenant and b.key = any (v_keys) and b.lock_count < 0;
  update booking_data.keyed_locks b set lock_count = -1 where b.tenant = p_tenant and b.key = any (v_keys);

  return (v_keys[p_batch_size], cardinality(v_keys) = p_batch_size);
end
$$;
