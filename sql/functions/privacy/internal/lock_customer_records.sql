-- Locks the customer with their holds and waitlist entries, in the standard lock order, and returns the current row.
create or replace function booking_core.lock_customer_records(p_caller booking_core.caller, p_id uuid)
returns booking_data.customers
language plpgsql
as $$
declare
  v_customer booking_data.customers := booking_core.find_customer(p_caller, p_id);
begin
  perform booking_core.lock_holds(
    p_caller.tenant, array(select h.id from booking_core.list_customer_holds(v_customer) h),
    array(
      select unnest(w.candidates) from booking_core.list_customer_waitlist_entries(v_customer) w
      where w.status = 'waiting'
    )
  );
  perform booking_core.lock_customer(p_caller.tenant, p_id);
  return booking_core.find_customer(p_caller, p_id);
end
$$;
