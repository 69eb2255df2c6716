-- Refunds a cancelled hold by p_rule: deposit, or a rule of calculate_refund. Each rule defines a total to refund, so
-- the function is idempotent.
create or replace function booking_core.refund_cancellation(
  p_caller booking_core.caller, p_hold booking_data.holds, p_rule text, p_initiator text
)
returns void
language plpgsql
as $$
declare
  v_hold  booking_data.holds := p_hold;
  v_terms booking_core.refund_terms;
begin
  if p_rule = 'deposit' then
    perform booking_core.refund_hold_payments(
      p_caller, p_hold.id, (p_hold.price).deposit - coalesce(sum(a.dashboard_share + r.amount), 0)::bigint,
      'deposit_returned', p_purpose => 'deposit'
    )
    from booking_data.allocations a, lateral (
      select coalesce(sum(r.amount), 0) from booking_data.refunds r
      where r.tenant = p_hold.tenant and r.payment_id = a.payment_id and r.hold_id = p_hold.id
        and r.reason = 'deposit_returned' and not r.superseded
    ) r (amount)
    where a.tenant = p_hold.tenant and a.hold_id = p_hold.id;
    return;
  end if;

  if p_initiator = 'venue' then
    v_hold.venue_refund := booking_core.get_venue_refund(p_caller, p_hold);
  end if;
  v_terms := booking_core.calculate_refund(v_hold, p_rule);

  perform booking_core.refund_hold_payments(
    p_caller, p_hold.id, v_terms.amount,
    case
      when v_hold.venue_refund is not null or booking_core.is_in_closed_time(p_hold) then 'venue_change'
      else 'cancelled'
    end,
    v_terms.money_limit, p_whole_visits_only => v_terms.return_percent < 100
  );
end
$$;
