-- Marks p_payment as processing. A delayed payment can take days or fail, so the active holds are extended only until
-- get_delayed_payment_deadline, which is never after their start.
create or replace function booking_core.extend_holds_for_delayed_payment(
  p_caller booking_core.caller, p_payment booking_data.payments, p_holds booking_data.holds[]
)
returns void
language plpgsql
as $$
declare
  v_deadline timestamptz := booking_core.get_delayed_payment_deadline(
    p_caller.settings, p_payment.order_id, p_payment.created_at
  );
  v_hold     booking_data.holds;
begin
  if p_payment.processing then
    return;
  end if;

  update booking_data.payments p set processing = true, session_url = null
  where p.tenant = p_payment.tenant and p.id = p_payment.id;
  perform booking_core.log_event(p_caller, 'payment.processing', p_payment.id);

  foreach v_hold in array p_holds loop
    if booking_core.is_hold_active(v_hold) and v_deadline > v_hold.expires_at then
      perform booking_core.set_hold_expiry(p_caller, v_hold, v_deadline, v_hold.extended_from);
    end if;
  end loop;
end
$$;
