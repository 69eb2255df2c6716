-- Deletes the record of this caller's preview of p_change, and returns it. Null if there is none.
create or replace function booking_core.discard_preview(p_caller booking_core.caller, p_change record)
returns booking_data.idempotency_records
language plpgsql
as $$
declare
  v_key    bytea := booking_core.get_preview_key(p_caller, p_change);
  v_record booking_data.idempotency_records;
begin
  delete from booking_data.idempotency_records r where r.tenant = p_caller.tenant and r.key_hash = v_key
  returning * into v_record;
  return v_record;
end
$$;
