-- Raises preview_outdated, which rolls the change back, if this caller previewed p_change and was shown something
-- other than p_outcome. The record of a preview is pruned with the idempotency records.
create or replace function booking_core.check_preview(p_caller booking_core.caller, p_change record, p_outcome jsonb)
returns void
language plpgsql
as $$
declare
  v_preview booking_data.idempotency_records := booking_core.discard_preview(p_caller, p_change);
begin
  if v_preview.request_hash <> booking_core.hash_text(p_outcome::text) then
    perform booking_core.raise_error('preview_outdated');
  end if;
end
$$;
