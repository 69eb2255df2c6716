create or replace function booking_core.get_policy_acceptance_time(p_tenant text, p_order_id uuid)
returns timestamptz
language plpgsql stable
as $$
begin
  return (
    select e.occurred_at from booking_data.events e
    where e.tenant = p_tenant and e.subject_id = p_order_id and e.type = 'policy.accepted'
  );
end
$$;
