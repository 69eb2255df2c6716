-- A new start creates a new run. A new duration or resource keeps the existing run.
create or replace function booking_core.move_run(p_old booking_data.holds, p_new booking_data.holds)
returns void
language plpgsql
as $$
declare
  v_ends_at timestamptz := booking_core.get_hold_end(p_new);
begin
  if p_new.starts_at <> p_old.starts_at then
    perform booking_core.end_run(p_old, 'rescheduled');
    perform booking_core.start_run(p_new);
  else
    update booking_data.runs r
    set ends_at = v_ends_at, next_step_at = case when r.status = 'in_progress' then v_ends_at else r.next_step_at end
    where r.tenant = p_old.tenant and r.booking_id = p_old.booking_id and r.next_step_at is not null;
  end if;
end
$$;
