-- Inserts a message and a deliver job for each of p_drafts, and returns the number queued. An existing message is
-- queued again only if p_resend is true.
create or replace function booking_core.enqueue_messages(
  p_tenant text, p_drafts booking_core.message_draft[], p_resend boolean default false
)
returns integer
language plpgsql
as $$
declare
  v_queued_count integer;
begin
  with queued as (
    insert into booking_data.messages as m (tenant, id, kind, destination_id, subject_id, occasion, hold_id, due_at)
    select distinct on (d.subject_id, d.kind, d.destination_id, d.occasion)
      p_tenant, d.id, d.kind, d.destination_id, d.subject_id, d.occasion, d.hold_id, d.due_at
    from (select booking_core.generate_id() as id, d.* from unnest(p_drafts) d) d
    order by d.subject_id, d.kind, d.destination_id, d.occasion, d.id
    on conflict on constraint messages_once_key do update
    set status = 'queued', due_at = excluded.due_at, attempts = 0, last_error = null, sent_at = null
    where p_resend and m.status <> 'queued'
    returning m.id, m.due_at, booking_core.get_message_queue(m) as queue
  )
  select count(booking_core.enqueue_job(p_tenant, 'deliver', q.id, q.due_at, p_queue => q.queue)) into v_queued_count
  from queued q;

  return v_queued_count;
end
$$;
