create or replace function booking_ops.backlog()
returns table (
  tenant text, jobs_due bigint, oldest_job_seconds double precision, dead_letters bigint,
  unprocessed_events bigint, oldest_event_seconds double precision, open_alerts bigint
)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_now    timestamptz := booking_core.get_current_time();
  v_tenant text;
begin
  for v_tenant in select booking_ops.list_tenants() loop
    perform booking_core.enter_tenant(v_tenant);
    return query
    select v_tenant, due_jobs.count, coalesce(date_part('epoch', v_now - due_jobs.oldest_at), 0),
      (select count(*) from booking_data.jobs j where j.tenant = v_tenant and j.died_at is not null),
      pending_events.count, coalesce(date_part('epoch', v_now - pending_events.oldest_at), 0),
      (select count(*) from booking_data.alerts a where a.tenant = v_tenant and a.resolved_at is null)
    from (
      select count(*), min(j.run_at) from booking_data.jobs j
      where j.tenant = v_tenant and j.died_at is null and j.run_at <= v_now
    ) due_jobs (count, oldest_at), (
      select count(*), min(e.received_at) from booking_data.stripe_events e
      where e.tenant = v_tenant and e.processed_at is null
    ) pending_events (count, oldest_at);
  end loop;
end
$$;

comment on function booking_ops.backlog is 'Returns a row for each tenant with its counts of due jobs, dead jobs,
unprocessed Stripe events and open alerts, and the ages in seconds of the oldest due job and the oldest
unprocessed event.';
