-- Returns p_hold's provider at its new time. If the provider is busy, a staff move raises provider_busy unless it is an
-- override, and a customer's move unassigns the provider. A seat's provider is checked with its class instead.
create or replace function booking_core.get_provider_after_move(p_caller booking_core.caller, p_hold booking_data.holds)
returns uuid
language plpgsql
as $$
begin
  if p_hold.scope = 'override' or not booking_core.is_provider_busy(
    p_caller, case when not booking_core.is_class_seat(p_hold) then p_hold.provider_id end, p_hold.starts_at,
    booking_core.get_hold_end(p_hold), p_hold.id, null
  ) then
    return p_hold.provider_id;
  elsif booking_core.is_staff(p_caller.role) then
    perform booking_core.raise_error('provider_busy');
  end if;

  perform booking_core.log_event(p_caller, 'booking.assigned', p_hold.booking_id, '{"provider_id": null}');
  return null;
end
$$;
