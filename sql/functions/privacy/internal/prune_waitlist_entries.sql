create or replace function booking_core.prune_waitlist_entries(
  p_tenant text, p_before timestamptz, p_batch_size integer
)
returns booking_core.prune_result
language plpgsql
as $$
declare
  v_entry_ids uuid[] := array(
    select w.id from booking_data.waitlist_entries w
    where w.tenant = p_tenant and w.starts_at < p_before order by w.id limit p_batch_size
  );
begin
  delete from booking_data.waitlist_entries w where w.tenant = p_tenant and w.id = any (v_entry_ids);

  return (null::bytea, cardinality(v_entry_ids) = p_batch_size);
end
$$;
