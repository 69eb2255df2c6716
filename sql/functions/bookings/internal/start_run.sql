create or replace function booking_core.start_run(p_hold booking_data.holds)
returns void
language plpgsql
as $$
begin
  insert into booking_data.runs (tenant, id, booking_id, status, starts_at, ends_at, next_step_at)
  values (
    p_hold.tenant, booking_core.generate_id(), p_hold.booking_id, 'scheduled', p_hold.starts_at,
    booking_core.get_hold_end(p_hold), p_hold.starts_at
  );
end
$$;
