-- Books the reserved occurrences that are inside the booking horizon. The caller must have locked them. A cancelled
-- occurrence does not have the status reserved, so it is never booked.
create or replace function booking_core.book_due_occurrences(p_caller booking_core.caller, p_series booking_data.series)
returns void
language plpgsql
as $$
declare
  v_hold booking_data.holds;
begin
  for v_hold in select * from booking_core.list_due_occurrences(p_series) loop
    v_hold := booking_core.book_hold(p_caller, v_hold);

    continue when p_series.payment <> 'credit';
    v_hold := booking_core.spend_credit(p_caller, v_hold);
    if booking_core.get_amount_due(v_hold) > 0 then
      perform booking_core.open_alert(
        p_caller, 'credit_short', v_hold.booking_id, 'Credit did not cover this occurrence. The rest is due.'
      );
    end if;
  end loop;

  perform booking_core.enqueue_job(
    p_series.tenant, 'roll_series', p_series.id, booking_core.get_current_time() + interval '1 hour'
  );
end
$$;
