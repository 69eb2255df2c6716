create or replace function booking_core.run_advance_runs(p_caller booking_core.caller)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now      timestamptz := booking_core.get_current_time();
  -- A small batch keeps resource locks short for concurrent requests.
  v_hold_ids uuid[] := array(
    select (select b.hold_id from booking_data.bookings b where b.tenant = p_caller.tenant and b.id = r.booking_id)
    from booking_data.runs r
    where r.tenant = p_caller.tenant and r.next_step_at <= v_now
    order by r.next_step_at limit 25
  );
  v_hold_id  uuid;
begin
  perform booking_core.lock_holds(p_caller.tenant, v_hold_ids);
  foreach v_hold_id in array v_hold_ids loop
    perform booking_core.advance_run(p_caller, booking_core.load_hold(p_caller.tenant, v_hold_id), v_now);
  end loop;

  return booking_core.build_reschedule_step(
    case when v_hold_ids = '{}' then v_now + interval '1 minute' else v_now end
  );
end
$$;
