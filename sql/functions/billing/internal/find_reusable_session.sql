-- Returns the order's pending payment if a repeated request can reuse its Checkout Session, otherwise null. A session
-- is reusable if its payment is processing, or if it is open and for p_amount. With p_replaceable, an open session must
-- also have more than 5 minutes left and belong to the current Stripe account.
create or replace function booking_core.find_reusable_session(
  p_tenant text, p_order_id uuid, p_amount bigint, p_replaceable boolean
)
returns booking_data.payments
language plpgsql
as $$
declare
  v_min_expires_at timestamptz := booking_core.get_current_time()
    + case when p_replaceable then interval '5 minutes' else interval '0' end;
  v_payment        booking_data.payments;
begin
  select * into v_payment from booking_data.payments p
  where p.tenant = p_tenant and p.order_id = p_order_id and p.status = 'pending' and (
    p.processing
    or not p.closing and p.amount = p_amount and p.expires_at > v_min_expires_at
      and (not p_replaceable or p.account = booking_core.get_current_stripe_account(p_tenant))
  )
  order by p.id limit 1;

  return v_payment;
end
$$;
