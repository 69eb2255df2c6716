-- Records a hash of the outcome that a preview showed, for check_preview. A preview runs the real operation in a
-- subtransaction that it rolls back, and calls discard_preview first so that this run is compared with nothing.
create or replace function booking_core.store_preview(p_caller booking_core.caller, p_change record, p_outcome jsonb)
returns void
language plpgsql
as $$
declare
  v_key bytea := booking_core.get_preview_key(p_caller, p_change);
begin
  insert into booking_data.idempotency_records (tenant, key_hash, request_hash, created_at)
  values (p_caller.tenant, v_key, booking_core.hash_text(p_outcome::text), booking_core.get_current_time())
  on conflict (tenant, key_hash) do update set request_hash = excluded.request_hash, created_at = excluded.created_at;
end
$$;
