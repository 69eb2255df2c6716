-- Enqueues the expiry of an order's open Checkout Sessions, except a non-deposit session for exactly p_exempt_amount.
create or replace function booking_core.close_checkout_sessions(
  p_tenant text, p_order_id uuid, p_exempt_amount bigint default null
)
returns void
language plpgsql
as $$
begin
  update booking_data.payments p set closing = true
  where p.tenant = p_tenant and p.order_id = p_order_id and p.status = 'pending' and not p.closing
    and (p.purpose = 'deposit' or p.amount is distinct from p_exempt_amount);

  if found then
    perform booking_core.enqueue_job(p_tenant, 'sync_session', p_order_id);
  end if;
end
$$;
