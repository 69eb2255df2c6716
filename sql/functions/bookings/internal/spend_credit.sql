-- Pays the amount due from visits and then from money credit. Any remainder is at least Stripe's minimum charge.
-- p_incoming_amount is the part of the amount due that another payment is about to cover.
create or replace function booking_core.spend_credit(
  p_caller booking_core.caller, p_hold booking_data.holds, p_incoming_amount bigint default 0
)
returns booking_data.holds
language plpgsql
as $$
declare
  v_currency text := (p_hold.price).currency;
  v_minimum  bigint := (booking_core.get_currency_rules(v_currency)).minimum;
  v_hold     booking_data.holds;
  v_now      timestamptz;
  v_due      bigint;
  v_amount   bigint;
begin
  perform booking_core.lock_customer(p_hold.tenant, p_hold.customer_id);
  v_now := booking_core.get_current_time();

  if booking_core.get_amount_due(p_hold) > p_incoming_amount or (p_hold.price).deposit = 0 then
    perform booking_core.spend_visits(p_caller, p_hold, v_now);
  end if;
  v_hold := booking_core.load_hold(p_hold.tenant, p_hold.id);
  v_due := booking_core.get_amount_due(v_hold) - p_incoming_amount;

  select least(v_due, coalesce(sum(u.balance), 0)) into v_amount
  from booking_core.list_spendable_lots(v_hold.tenant, v_hold.customer_id, v_currency, v_hold.service, v_now) u;
  if v_amount < v_due then
    v_amount := least(v_amount, v_due - v_minimum);
  end if;

  if v_amount > 0 then
    perform booking_core.pay_from_lots(p_caller, v_hold, v_currency, v_amount, v_amount, v_now);
  end if;

  return v_hold;
end
$$;
