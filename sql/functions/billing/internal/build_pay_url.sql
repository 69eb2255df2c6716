-- Returns the pay link of a hold. Its token authorizes only paying the amount due on that hold or its booking.
create or replace function booking_core.build_pay_url(p_caller booking_core.caller, p_hold_id uuid)
returns text
language sql stable
as $$
  select (p_caller.settings).public_url || '/v1/' || p_caller.tenant || '/pay/'
    || booking_core.get_current_token(p_caller, 'pay', p_hold_id)
$$;
