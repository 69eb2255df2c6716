-- Raises not_found both for a missing hold and for one that p_caller cannot access.
create or replace function booking_core.find_hold(p_caller booking_core.caller, p_id uuid)
returns booking_data.holds
language plpgsql stable
as $$
declare
  v_hold booking_data.holds := booking_core.load_hold(p_caller.tenant, p_id);
begin
  if v_hold.id is null or not booking_core.can_access_hold(p_caller, v_hold) then
    perform booking_core.raise_error('not_found');
  end if;

  return v_hold;
end
$$;
