create or replace function booking_ops.claim_job(tenant text, subject_id uuid default null, lane text default 'core')
returns setof booking_ops.job
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
  v_now    timestamptz := booking_core.get_current_time();
  v_lease  uuid := gen_random_uuid();
  v_job    booking_data.jobs;
begin
  if subject_id is null then
    select * into v_job from booking_data.jobs j
    where j.tenant = v_caller.tenant and j.queue = claim_job.lane and j.died_at is null and j.run_at <= v_now
    order by j.run_at limit 1 for update skip locked;
  else
    select * into v_job from booking_data.jobs j
    where j.tenant = v_caller.tenant and j.subject_id = claim_job.subject_id and j.died_at is null and j.run_at <= v_now
    limit 1 for update skip locked;
  end if;

  -- A job that crashes its worker never reports a failure, so record one here after the last attempt.
  if v_job.lease is not null and v_job.attempts >= booking_core.get_max_job_attempts() then
    perform booking_core.record_job_step(
      v_caller, (v_job.kind, v_job.subject_id, v_job.lease),
      booking_core.build_failure_step('The lease expired before the worker reported a result.')
    );
    return;
  end if;

  return query
  update booking_data.jobs j
  set lease = v_lease, run_at = v_now + booking_core.get_lease_duration(), attempts = j.attempts + 1, run_again = false
  where j.tenant = v_job.tenant and j.subject_id = v_job.subject_id and j.kind = v_job.kind
  returning j.kind, j.subject_id, j.lease;
end
$$;

comment on function booking_ops.claim_job is 'Leases the job that has been due longest, and returns no row if none
is due. If the worker reports no progress for two minutes, the lease expires and another worker can claim the job.

subject_id: If given, only the jobs about this record are considered, in any queue.
lane: The queue to claim from when `subject_id` is null.';
