-- Expires the lot's unspent balance. append_credit_entry enqueues this job again if credit is returned to the lot.
create or replace function booking_core.run_expire_credit(p_caller booking_core.caller, p_lot_id uuid)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_lot booking_data.credit_lots;
begin
  select * into strict v_lot from booking_data.credit_lots l where l.tenant = p_caller.tenant and l.id = p_lot_id;
  perform booking_core.lock_customer(v_lot.tenant, v_lot.customer_id);

  if v_lot.expires_at > booking_core.get_current_time() then
    return booking_core.build_reschedule_step(v_lot.expires_at);
  end if;

  perform booking_core.append_credit_entry(
    p_caller, v_lot, 'expire', -booking_core.get_lot_balance(v_lot.tenant, v_lot.id), 'expired', v_lot.id
  );
  return null;
end
$$;
