-- Locks a hold that p_caller can access, together with p_extra_resources, and returns the hold as read after locking.
create or replace function booking_core.lock_hold(
  p_caller booking_core.caller, p_id uuid, p_extra_resources text[] default '{}'
)
returns booking_data.holds
language plpgsql
as $$
begin
  perform booking_core.lock_holds(
    p_caller.tenant, array[(booking_core.find_hold(p_caller, p_id)).id], p_extra_resources
  );
  return booking_core.find_hold(p_caller, p_id);
end
$$;
