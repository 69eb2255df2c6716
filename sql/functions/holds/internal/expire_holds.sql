-- Locks the holds p_ids and p_extra_resources, then expires the holds that are still active and past expires_at.
create or replace function booking_core.expire_holds(
  p_caller booking_core.caller, p_ids uuid[], p_extra_resources text[] default '{}'
)
returns void
language plpgsql
as $$
declare
  v_id   uuid;
  v_hold booking_data.holds;
begin
  perform booking_core.lock_holds(p_caller.tenant, p_ids, p_extra_resources);

  foreach v_id in array p_ids loop
    v_hold := booking_core.load_hold(p_caller.tenant, v_id);
    if v_hold.status = 'active' and v_hold.expires_at <= booking_core.get_current_time() then
      perform booking_core.release_hold(p_caller, v_hold, 'expired');
    end if;
  end loop;
end
$$;
