-- Every credit ledger entry is inserted here. The caller must hold the customer's lock.
create or replace function booking_core.append_credit_entry(
  p_caller booking_core.caller, p_lot booking_data.credit_lots, p_type text, p_amount bigint, p_reason text,
  p_reference_id uuid
)
returns void
language plpgsql
as $$
declare
  v_last_entry booking_data.credit_entries;
begin
  if p_amount = 0 then
    return;
  end if;

  select * into v_last_entry from booking_data.credit_entries e
  where e.tenant = p_lot.tenant and e.lot_id = p_lot.id
  order by e.position desc limit 1;

  insert into booking_data.credit_entries (
    tenant, lot_id, position, type, amount, balance, reason, reference_id, created_at
  )
  values (
    p_lot.tenant, p_lot.id, coalesce(v_last_entry.position, 0) + 1, p_type, p_amount,
    coalesce(v_last_entry.balance, 0) + p_amount, p_reason, p_reference_id, booking_core.get_current_time()
  );

  if p_amount > 0 and isfinite(p_lot.expires_at) then
    perform booking_core.enqueue_job(p_lot.tenant, 'expire_credit', p_lot.id, p_lot.expires_at);
  end if;
  perform booking_core.log_event(
    p_caller, 'credit.' || p_type, p_lot.customer_id,
    jsonb_build_object('lot_id', p_lot.id, 'amount', p_amount, 'unit', p_lot.unit)
  );
end
$$;
