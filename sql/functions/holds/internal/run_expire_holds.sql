-- An expired hold stops consuming capacity without this job. The job updates its status, closes its Checkout Session,
-- refunds its credit, creates waitlist offers and notifies live subscribers.
create or replace function booking_core.run_expire_holds(p_caller booking_core.caller)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
  -- A small batch keeps resource locks short for concurrent requests.
  v_ids uuid[] := array(
    select h.id from booking_data.holds h
    where h.tenant = p_caller.tenant and h.status = 'active' and h.expires_at <= v_now
    order by h.expires_at limit 25
  );
begin
  perform booking_core.expire_holds(p_caller, v_ids);

  -- A hold lasts at least a minute, so none that is created after this run can expire before the next.
  return booking_core.build_reschedule_step(greatest(v_now, least(
    v_now + interval '1 minute',
    (select min(h.expires_at) from booking_data.holds h where h.tenant = p_caller.tenant and h.status = 'active')
  )));
end
$$;
