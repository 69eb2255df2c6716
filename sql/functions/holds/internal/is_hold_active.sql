-- Also counts the claims: if the clock moved backward, a concurrent transaction may have deleted one as expired.
create or replace function booking_core.is_hold_active(p_hold booking_data.holds)
returns boolean
language plpgsql
as $$
begin
  return p_hold.status = 'active' and p_hold.expires_at > booking_core.get_current_time()
    and cardinality(p_hold.resources) = (
      select count(*) from booking_data.claims c where c.tenant = p_hold.tenant and c.owner_id = p_hold.id
    );
end
$$;
