-- Deletes the external calendars and provider links of the removed resources p_codes, so that a resource which reuses a
-- code inherits neither. The caller must hold the locks of the calendars and of the resources.
create or replace function booking_core.detach_resources(p_caller booking_core.caller, p_codes text[])
returns void
language plpgsql
as $$
declare
  v_calendar booking_data.external_calendars;
  v_key_id   uuid;
begin
  for v_calendar in
    select * from booking_data.external_calendars c
    where c.tenant = p_caller.tenant and c.resource = any (p_codes) order by c.id
  loop
    -- A removed resource has no time to offer to the waitlist, and an offer would lock other resources.
    v_calendar.busy_times := '{}';
    perform booking_core.delete_external_calendar(p_caller, v_calendar);
  end loop;

  for v_key_id in
    select k.id from booking_data.api_keys k
    where k.tenant = p_caller.tenant and k.resource = any (p_codes) order by k.id for no key update
  loop
    perform booking_core.store_provider_link(p_caller, v_key_id, null);
  end loop;
end
$$;
