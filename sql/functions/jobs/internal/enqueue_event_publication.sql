-- Enqueues publish_events if p_tenant has unpublished events. Workers call this when they poll, so that log_event does
-- not update a job row on which all writers would contend.
create or replace function booking_core.enqueue_event_publication(p_tenant text, p_now timestamptz)
returns void
language plpgsql
as $$
begin
  if booking_core.get_unpublished_batch_end(p_tenant, 1) is not null and not exists (
    select from booking_data.jobs j
    where j.tenant = p_tenant and j.subject_id = booking_core.get_tenant_subject_id() and j.kind = 'publish_events'
  ) then
    -- A periodic job never becomes a dead letter.
    perform booking_core.enqueue_job(
      p_tenant, 'publish_events', booking_core.get_tenant_subject_id(), p_now, p_periodic => true, p_queue => 'events'
    );
  end if;
end
$$;
