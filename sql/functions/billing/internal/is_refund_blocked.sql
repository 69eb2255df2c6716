-- Returns whether an undecided dispute blocks a refund by p_method. An inquiry permits only a refund through Stripe,
-- because the bank cannot see any other kind.
create or replace function booking_core.is_refund_blocked(p_tenant text, p_payment_id uuid, p_method text)
returns boolean
language sql stable
as $$
  select booking_core.is_disputed(
    p_tenant, p_payment_id, case p_method when 'stripe' then '{open}' else '{inquiry,open}' end::text[]
  )
$$;
