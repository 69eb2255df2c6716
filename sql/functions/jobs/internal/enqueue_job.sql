-- There is at most one job for each kind and subject. A job reads its subject's current state under the subject's lock,
-- so enqueueing it again only moves run_at earlier, or sets run_again if the job is leased.
create or replace function booking_core.enqueue_job(
  p_tenant text, p_kind text, p_subject_id uuid, p_run_at timestamptz default null, p_periodic boolean default false,
  p_queue text default 'core'
)
returns void
language plpgsql
as $$
begin
  insert into booking_data.jobs as j (tenant, kind, subject_id, run_at, periodic, queue)
  values (p_tenant, p_kind, p_subject_id, coalesce(p_run_at, booking_core.get_current_time()), p_periodic, p_queue)
  on conflict (tenant, subject_id, kind) do update
  set run_at = case when j.lease is null then least(j.run_at, excluded.run_at) else j.run_at end,
      run_again = j.lease is not null,
      attempts = case when j.died_at is null then j.attempts else 0 end,
      died_at = null;
end
$$;
