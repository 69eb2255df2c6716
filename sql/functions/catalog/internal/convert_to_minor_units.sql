create or replace function booking_core.convert_to_minor_units(p_amount numeric, p_currency text)
returns bigint
language sql immutable
as $$
  select (p_amount * 10::numeric ^ (booking_core.get_currency_rules(p_currency)).decimals)::bigint
$$;
