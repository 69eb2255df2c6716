-- key_hash is not ordered by age, so each daily pass scans from the first key.
create or replace function booking_core.prune_idempotency_records(
  p_tenant text, p_before timestamptz, p_batch_size integer, p_position bytea
)
returns booking_core.prune_result
language plpgsql
as $$
declare
  v_keys bytea[] := array(
    select r.key_hash from booking_data.idempotency_records r
    where r.tenant = p_tenant and r.key_hash > p_position order by r.key_hash limit p_batch_size
  );
begin
  delete from booking_data.idempotency_records r
  where r.tenant = p_tenant and r.key_hash = any (v_keys) and r.created_at < p_before;

  return (v_keys[p_batch_size], cardinality(v_keys) = p_batch_size);
end
$$;
