-- Runs one step of the generate_slots job, which extends each resource's horizon after local midnight.
create or replace function booking_core.run_generate_slots(p_caller booking_core.caller)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now  timestamptz := booking_core.get_current_time();
  v_code text;
begin
  -- Process one resource per transaction, so that holds wait only briefly. A retired resource gets no slots, but its
  -- horizon advances for any series that still uses it.
  select r.code into v_code
  from booking_data.resources r
  join booking_data.locations l on l.tenant = r.tenant and l.code = r.location
  where r.tenant = p_caller.tenant and not r.is_class
    and r.on_sale_until < booking_core.get_horizon_end(r.horizon_days, l.time_zone, v_now)
  limit 1;

  if found then
    perform booking_core.generate_slots(p_caller.tenant, v_code);
    return booking_core.build_reschedule_step(v_now);
  end if;

  -- Midnight falls on a quarter hour in every zone.
  return booking_core.build_reschedule_step(date_bin('15 minutes', v_now, 'epoch') + interval '15 minutes');
end
$$;
