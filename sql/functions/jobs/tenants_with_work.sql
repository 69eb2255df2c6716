create or replace function booking_ops.tenants_with_work()
returns table (tenant text, lane text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_now          timestamptz := booking_core.get_current_time();
  v_lock_timeout text := current_setting('lock_timeout');
  v_tenant       text;
begin
  for v_tenant in select d.tenant from booking_data.tenant_directory d where d.resident order by d.tenant loop
    perform booking_core.enter_tenant(v_tenant);

    -- This is the only write. Waiting for one tenant's lock would delay the jobs of every tenant.
    begin
      perform set_config('lock_timeout', '1ms', true);
      perform booking_core.enqueue_event_publication(v_tenant, v_now);
      perform set_config('lock_timeout', v_lock_timeout, true);
    exception when lock_not_available then
      null;  -- The events stay unpublished, so the next call retries.
    end;

    -- A loose index scan: one index probe for each queue, however many jobs the queue has.
    return query
    with recursive queue_heads as (
      (select j.queue, j.run_at from booking_data.jobs j
       where j.tenant = v_tenant and j.died_at is null order by j.queue, j.run_at limit 1)
      union all
      select n.* from queue_heads h cross join lateral (
        select j.queue, j.run_at from booking_data.jobs j
        where j.tenant = v_tenant and j.died_at is null and j.queue > h.queue order by j.queue, j.run_at limit 1
      ) n
    )
    select v_tenant, h.queue from queue_heads h where h.run_at <= v_now;
  end loop;
end
$$;

comment on function booking_ops.tenants_with_work is 'Returns a row for each tenant and queue (`lane`) that has a
due job. It first enqueues a `publish_events` job for each tenant that has unpublished events.';
