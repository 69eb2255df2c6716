-- Keeps p_amount that was just returned to p_lot spendable. If the lot has expired, the amount moves to a new lot with
-- the same terms and 30 days of validity. With p_is_venue_change, it also moves if at most 30 days remain.
create or replace function booking_core.renew_returned_credit(
  p_caller booking_core.caller, p_lot booking_data.credit_lots, p_amount bigint, p_is_venue_change boolean
)
returns void
language plpgsql
as $$
declare
  v_now     timestamptz := booking_core.get_current_time();
  v_renewal booking_data.credit_lots := p_lot;
begin
  v_renewal.expires_at := v_now + interval '720 hours';
  v_renewal.granted := least(p_amount, booking_core.get_lot_balance(p_lot.tenant, p_lot.id));
  if v_renewal.granted = 0
    or p_lot.expires_at > (case when p_is_venue_change then v_renewal.expires_at else v_now end)
  then
    return;
  end if;

  v_renewal.id := booking_core.generate_id();
  v_renewal.renews_lot_id := p_lot.id;
  insert into booking_data.credit_lots values (v_renewal.*);
  perform booking_core.append_credit_entry(p_caller, p_lot, 'expire', -v_renewal.granted, 'renewed', p_lot.id);
  perform booking_core.append_credit_entry(p_caller, v_renewal, 'grant', v_renewal.granted, 'renewed', p_lot.id);
end
$$;
