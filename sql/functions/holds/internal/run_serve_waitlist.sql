-- Creates offers for capacity that became free without a claim ending: after a closure is removed, a capacity is
-- raised, or a customer's usage falls below a quota.
create or replace function booking_core.run_serve_waitlist(p_caller booking_core.caller)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now                 timestamptz := booking_core.get_current_time();
  v_entry               booking_data.waitlist_entries;
  v_service             booking_data.services;
  v_satisfiable_entries booking_data.waitlist_entries[] := '{}'::booking_data.waitlist_entries[];
begin
  for v_entry in
    select distinct on (w.starts_at, w.service, w.location, w.resources, w.minutes, w.guests) w.*
    from booking_data.waitlist_entries w
    where w.tenant = p_caller.tenant and w.status = 'waiting' and w.starts_at > v_now
  loop
    begin
      v_service := booking_core.find_service(v_entry.tenant, v_entry.service);
      perform booking_core.precheck_capacity(p_caller, booking_core.resolve_seat_request(
        booking_core.build_waitlist_request(p_caller, v_service, v_entry),
        v_service, v_entry.guests, v_entry.starts_at, v_entry.starts_at + interval '1 microsecond'
      ), v_entry.starts_at);
      v_satisfiable_entries := v_satisfiable_entries || v_entry;
    exception when sqlstate 'PT000' then
      -- The slot is still full. precheck_capacity determined that without taking a lock.
      null;
    end;
  end loop;

  perform booking_core.lock_resources(p_caller.tenant, array(
    select unnest(w.candidates)
    from unnest(v_satisfiable_entries) f,
         booking_core.list_overlapping_waitlist_entries(f.tenant, f.candidates, f.starts_at, f.ends_at) w
  ));
  perform booking_core.create_waitlist_offers(p_caller, f.candidates, f.starts_at, f.ends_at)
  from unnest(v_satisfiable_entries) f;
  return case when v_entry.id is not null then booking_core.build_reschedule_step(v_now + interval '1 minute') end;
end
$$;
