create or replace function booking_core.require_active_hold(p_hold booking_data.holds)
returns void
language plpgsql
as $$
begin
  if p_hold.status = 'booked' then
    perform booking_core.raise_error('hold_already_booked', null, jsonb_build_object('booking_id', p_hold.booking_id));
  elsif p_hold.status = 'cancelled' then
    perform booking_core.raise_error('hold_cancelled');
  elsif not booking_core.is_hold_active(p_hold) then
    perform booking_core.raise_error('hold_expired');
  end if;
end
$$;
