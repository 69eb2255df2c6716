-- Keeps a dead job while its alert is open, so that it can be retried.
create or replace function booking_core.prune_dead_jobs(p_tenant text, p_before timestamptz, p_batch_size integer)
returns booking_core.prune_result
language plpgsql
as $$
declare
  v_deleted_count integer;
begin
  delete from booking_data.jobs j
  where j.tenant = p_tenant and j.died_at < p_before and (j.subject_id, j.kind) in (
    select d.subject_id, d.kind from booking_data.jobs d
    where d.tenant = p_tenant and d.died_at < p_before and not exists (
      select from booking_data.alerts a
      where a.tenant = p_tenant and a.subject_id = d.subject_id and a.resolved_at is null
    )
    limit p_batch_size
  );
  get diagnostics v_deleted_count = row_count;

  return (null::bytea, v_deleted_count = p_batch_size);
end
$$;
