-- Enqueues the job of each external calendar that the provider p_key_id added. Call this when their link ends, so that
-- the job deletes the calendar.
create or replace function booking_core.enqueue_provider_calendars(p_tenant text, p_key_id uuid)
returns void
language plpgsql
as $$
declare
  v_id uuid;
begin
  for v_id in
    select c.id from booking_data.external_calendars c
    where c.tenant = p_tenant and c.provider_id = p_key_id order by c.id
  loop
    perform booking_core.enqueue_job(p_tenant, 'sync_calendar', v_id, p_periodic => true, p_queue => 'calendars');
  end loop;
end
$$;
