-- Updates the cancellation terms of p_hold, which moves to p_starts_at. A move must not increase the refund, so notice
-- is measured to the earliest start, unless an owner chose the new one. If the venue chose it, the customer can cancel
-- with a full refund.
create or replace function booking_core.record_start_change(
  p_caller booking_core.caller, p_hold booking_data.holds, p_starts_at timestamptz, p_initiator text
)
returns void
language plpgsql
as $$
declare
  v_is_reset    boolean := p_caller.role = 'owner' and p_initiator <> 'customer';
  v_has_started boolean := p_hold.starts_at <= booking_core.get_current_time();
  v_refund      text := booking_core.get_venue_refund(p_caller, p_hold);
begin
  update booking_data.bookings b
  set policy_starts_at = case
        when v_is_reset then p_starts_at
        when p_initiator = 'venue' then b.policy_starts_at
        else least(b.policy_starts_at, p_starts_at)
      end,
      had_started = not v_is_reset and (b.had_started or v_has_started)
  where b.tenant = p_hold.tenant and b.id = p_hold.booking_id;

  update booking_data.holds h set venue_refund = v_refund
  where h.tenant = p_hold.tenant and h.id = p_hold.id and p_initiator = 'venue';
end
$$;
