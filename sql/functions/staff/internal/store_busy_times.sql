-- Replaces the busy times of p_calendar, regenerates its resource's slots, and offers the freed time to the waitlist.
create or replace function booking_core.store_busy_times(
  p_caller booking_core.caller, p_calendar booking_data.external_calendars, p_busy_times tstzmultirange
)
returns void
language plpgsql
as $$
declare
  v_now         timestamptz := booking_core.get_current_time();
  v_resources   text[] := array[p_calendar.resource];
  v_freed_times tstzmultirange := (p_calendar.busy_times - p_busy_times) * tstzmultirange(tstzrange(v_now, null));
  -- A busy time removes the whole of each slot that it overlaps, and a slot lasts at most a day.
  v_from        timestamptz := lower(v_freed_times) - interval '24 hours';
  v_to          timestamptz := upper(v_freed_times) + interval '24 hours';
begin
  perform booking_core.lock_resources(p_caller.tenant, case
    when isempty(v_freed_times) then v_resources
    else booking_core.list_waitlist_lock_resources(p_caller.tenant, v_resources, v_from, v_to)
  end);

  update booking_data.external_calendars c set busy_times = p_busy_times, changed_at = v_now
  where c.tenant = p_calendar.tenant and c.id = p_calendar.id;
  perform booking_core.generate_slots(p_caller.tenant, p_calendar.resource);

  if not isempty(v_freed_times) then
    perform booking_core.create_waitlist_offers(p_caller, v_resources, v_from, v_to);
  end if;
end
$$;
