-- Rounds p_amount of a payment by visits down to the value of whole visits. For other payments, returns p_amount.
create or replace function booking_core.round_down_to_visits(p_allocation booking_data.allocations, p_amount bigint)
returns bigint
language sql immutable
as $$
  select coalesce(
    ceil(
      (p_allocation.visits * p_amount / p_allocation.amount * p_allocation.amount)::numeric
        / nullif(p_allocation.visits, 0)
    )::bigint,
    p_amount
  )
$$;
