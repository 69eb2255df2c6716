create or replace function booking_core.enforce_visitor_cap(p_caller booking_core.caller, p_visitor bytea)
returns void
language plpgsql
as $$
declare
  v_now timestamptz;
begin
  perform booking_core.acquire_keyed_lock(p_caller.tenant, p_visitor);
  v_now := booking_core.get_current_time();

  if (
    select count(*) from booking_data.holds h
    where h.tenant = p_caller.tenant and h.visitor = p_visitor and h.status = 'active' and h.expires_at > v_now
  ) >= (p_caller.settings).max_visitor_holds then
    perform booking_core.raise_error(
      'too_many_holds',
      format('At most %s times can be held at once. Pay for one, or cancel it.', (p_caller.settings).max_visitor_holds)
    );
  end if;
end
$$;
