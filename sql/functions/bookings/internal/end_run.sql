create or replace function booking_core.end_run(
  p_hold booking_data.holds, p_outcome text, p_ended_at timestamptz default null
)
returns void
language plpgsql
as $$
begin
  update booking_data.runs r
  set status = p_outcome, ended_at = p_ended_at, next_step_at = null,
      attendance = case when p_outcome = 'no_show' then 0 else r.attendance end
  where r.tenant = p_hold.tenant and r.booking_id = p_hold.booking_id and r.next_step_at is not null;
end
$$;
