-- Locks a resource. Call it before creating, extending, confirming or releasing a claim. Locks are taken in one order:
-- resources by code, then discount codes, quotas, the visitor, customers' credit, payments, and jobs last.
--
-- It updates the row, because FOR UPDATE alone would let a REPEATABLE READ caller count claims from a snapshot older
-- than the lock. After an update such a caller gets a serialization failure.
create or replace function booking_core.lock_resource(p_tenant text, p_code text, p_claim_minutes integer default 0)
returns booking_data.resources
language plpgsql
as $$
declare
  v_resource booking_data.resources;
begin
  update booking_data.resources r
  set lock_count = r.lock_count + 1, longest_claim_minutes = greatest(r.longest_claim_minutes, p_claim_minutes)
  where r.tenant = p_tenant and r.code = p_code
  returning * into strict v_resource;

  return v_resource;
end
$$;
