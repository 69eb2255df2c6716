create or replace function booking_core.log_event(
  p_caller booking_core.caller, p_type text, p_subject_id uuid, p_data jsonb default '{}'
)
returns void
language plpgsql
as $$
begin
  insert into booking_data.events (tenant, subject_id, id, type, actor_role, actor_id, data, occurred_at)
  values (
    p_caller.tenant, p_subject_id, booking_core.generate_id(), p_type, p_caller.role, p_caller.id, p_data,
    booking_core.get_current_time()
  );
end
$$;
