create or replace function booking_core.run_roll_series(p_caller booking_core.caller, p_series_id uuid)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_series booking_data.series := booking_core.find_series(p_caller, p_series_id);
begin
  if exists (select from booking_core.list_due_occurrences(v_series)) then
    perform booking_core.book_due_occurrences(p_caller, booking_core.lock_series(p_caller, p_series_id));
  end if;

  if exists (
    select from booking_data.holds h
    where h.tenant = v_series.tenant and h.series_id = v_series.id and h.status = 'reserved'
  ) then
    return booking_core.build_reschedule_step(booking_core.get_current_time() + interval '1 hour');
  end if;

  return null;
end
$$;
