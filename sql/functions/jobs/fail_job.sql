create or replace function booking_ops.fail_job(tenant text, kind text, subject_id uuid, lease uuid, reason text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  perform booking_core.record_job_step(v_caller, (kind, subject_id, lease), booking_core.build_failure_step(reason));
end
$$;

comment on function booking_ops.fail_job is 'Records the failure of a leased job. The job is retried with
exponential backoff, from one second up to one hour. After 40 attempts it becomes a dead letter, unless it is
periodic.

kind: The job''s kind, from `claim_job`.
subject_id: The id of the job''s subject, from `claim_job`.
lease: The lease id, from `claim_job`.
reason: The error message to store. It is truncated to 1,000 characters.';
