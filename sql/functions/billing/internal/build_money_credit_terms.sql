-- Returns the terms that grant_credit_lot needs for p_amount of money credit, with the venue's default validity.
create or replace function booking_core.build_money_credit_terms(p_caller booking_core.caller, p_amount bigint)
returns booking.pack
language sql immutable
as $$
  select null::text, null::text, null::bigint, null::bigint, null::integer, p_amount, null::text[],
         (p_caller.settings).credit_valid_days, null::text
$$;
