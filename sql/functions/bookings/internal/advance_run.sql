-- Advances the booking's run if next_step_at is due. Only a service with check_in has no-shows. A run ends only once,
-- so the no-show policy is applied only once.
create or replace function booking_core.advance_run(
  p_caller booking_core.caller, p_hold booking_data.holds, p_now timestamptz
)
returns void
language plpgsql
as $$
declare
  v_run    booking_data.runs;
  v_credit bigint;
begin
  select * into v_run from booking_data.runs r
  where r.tenant = p_hold.tenant and r.booking_id = p_hold.booking_id and r.next_step_at <= p_now;

  if not found then
    return;
  elsif v_run.ends_at > p_now then
    update booking_data.runs r set status = 'in_progress', next_step_at = r.ends_at
    where r.tenant = v_run.tenant and r.booking_id = v_run.booking_id and r.id = v_run.id;
  elsif v_run.checked_in_at is null
    and (booking_core.load_service(p_hold.tenant, p_hold.service)).check_in
  then
    perform booking_core.end_run(p_hold, 'no_show');
    perform booking_core.log_event(p_caller, 'booking.no_show', p_hold.booking_id);
    v_credit := (booking_core.get_payment_totals(p_hold.tenant, p_hold.id)).net_paid
      * (p_hold.policy).no_show_credit_percent / 100;
    perform booking_core.refund_hold_payments(
      p_caller, p_hold.id, booking_core.round_down_to_step(v_credit, (p_hold.price).currency), 'no_show',
      p_money_limit => 0, p_whole_visits_only => true
    );
  else
    perform booking_core.end_run(p_hold, 'completed', v_run.ends_at);
  end if;
end
$$;
