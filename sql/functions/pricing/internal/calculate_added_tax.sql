create or replace function booking_core.calculate_added_tax(p_amount bigint, p_percent numeric, p_step integer)
returns bigint
language sql immutable
as $$
  select round(p_amount * p_percent / 100 / p_step)::bigint * p_step
$$;
