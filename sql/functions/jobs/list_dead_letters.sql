create or replace function booking_ops.list_dead_letters(tenant text)
returns table (kind text, subject_id uuid, died_at timestamptz, last_error text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select j.kind, j.subject_id, j.died_at, j.last_error
  from booking_data.jobs j where j.tenant = v_caller.tenant and j.died_at is not null
  union all
  select booking_core.get_message_channel(m), m.id, coalesce(m.died_at, m.due_at), m.last_error
  from booking_data.messages m where m.tenant = v_caller.tenant and m.status = 'dead'
  order by 3, 2;
end
$$;

comment on function booking_ops.list_dead_letters is 'Lists the jobs and messages that have exhausted their
automatic retries, oldest first. For a message, `kind` is its channel.';
