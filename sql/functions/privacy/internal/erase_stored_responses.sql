-- Deletes the stored responses that contain one of p_ids. The idempotency keys stay, so a retry is not run again.
create or replace function booking_core.erase_stored_responses(p_tenant text, p_ids uuid[])
returns void
language plpgsql
as $$
begin
  update booking_data.idempotency_records r set request_hash = '', response = null, mentioned_ids = null
  where r.tenant = p_tenant and r.mentioned_ids && p_ids;
end
$$;
