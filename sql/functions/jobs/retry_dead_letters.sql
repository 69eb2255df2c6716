create or replace function booking_ops.retry_dead_letters(
  tenant text, subject_id uuid default null, kind text default null
)
returns integer
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller        booking_core.caller := booking_core.enter_tenant(tenant);
  v_message_retry booking.message_retry := booking_core.retry_dead_messages(
    v_caller, kind, subject_id, p_limit => null
  );
  v_queued_count  integer := v_message_retry.queued;
  v_job           booking_data.jobs;
begin
  for v_job in
    select * from booking_data.jobs j
    where j.tenant = v_caller.tenant and j.died_at is not null
      and (retry_dead_letters.subject_id is null or j.subject_id = retry_dead_letters.subject_id)
      and (retry_dead_letters.kind is null or j.kind = retry_dead_letters.kind)
    order by j.died_at
  loop
    perform booking_core.enqueue_job(tenant, v_job.kind, v_job.subject_id);
    perform booking_core.resolve_alerts(v_caller, v_job.subject_id, '{job_dead}');
    v_queued_count := v_queued_count + 1;
  end loop;

  if v_queued_count + v_message_retry.withdrawn = 0 and (subject_id is not null or kind is not null) then
    perform booking_core.raise_error('not_found', format(
      'No dead letter has %s.', concat_ws(' and ', 'subject ' || subject_id::text, 'kind ' || left(kind, 40))
    ));
  end if;
  return v_queued_count;
end
$$;

comment on function booking_ops.retry_dead_letters is 'Queues dead jobs and messages again with their attempt
counts reset, and returns how many were queued. A message about a booking that has ended is withdrawn instead.

subject_id: If given, retries only the jobs about this record, or the message with this id.
kind: If given, retries only this kind, as `list_dead_letters` reports it, such as mail.';
