-- Returns the largest amount up to p_amount that Stripe accepts in p_currency.
create or replace function booking_core.round_down_to_step(p_amount bigint, p_currency text)
returns bigint
language sql immutable
as $$
  select p_amount - p_amount % (booking_core.get_currency_rules(p_currency)).step
$$;
