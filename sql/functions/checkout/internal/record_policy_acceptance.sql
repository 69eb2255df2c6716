-- Logs policy.accepted once per order. The order's holds store a copy of the policy, so the event identifies the policy
-- as well as the actor and the time.
create or replace function booking_core.record_policy_acceptance(p_caller booking_core.caller, p_order_id uuid)
returns void
language plpgsql
as $$
begin
  if booking_core.get_policy_acceptance_time(p_caller.tenant, p_order_id) is null then
    perform booking_core.log_event(p_caller, 'policy.accepted', p_order_id);
  end if;
end
$$;
