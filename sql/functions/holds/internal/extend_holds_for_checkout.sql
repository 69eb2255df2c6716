-- Extends p_holds once, to an hour from the current time. Returns the expiry of a new Checkout Session, 5 minutes
-- before that of the holds, or null if too little time remains for a session.
create or replace function booking_core.extend_holds_for_checkout(
  p_caller booking_core.caller, p_holds booking_data.holds[]
)
returns timestamptz
language plpgsql
as $$
declare
  v_now        timestamptz := booking_core.get_current_time();
  v_hold       booking_data.holds := p_holds[1];
  v_expires_at timestamptz := v_hold.expires_at;
begin
  if v_hold.extended_from is null then
    v_expires_at := greatest(v_expires_at, date_trunc('second', v_now + booking_core.get_checkout_duration()));
    foreach v_hold in array p_holds loop
      perform booking_core.set_hold_expiry(p_caller, v_hold, v_expires_at, v_hold.expires_at);
    end loop;
  end if;

  -- Stripe requires a session to last at least 30 minutes. Two more minutes allow for latency and clock skew.
  return case
    when v_expires_at >= v_now + interval '37 minutes' then date_trunc('second', v_expires_at - interval '5 minutes')
  end;
end
$$;
