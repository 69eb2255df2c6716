-- Cancels p_payment, which cannot be paid because no Checkout Session URL was issued for it. Restores the holds'
-- original expiry, unless an earlier payment of the order had a session.
create or replace function booking_core.abandon_checkout_attempt(
  p_caller booking_core.caller, p_payment booking_data.payments, p_failure text
)
returns void
language plpgsql
as $$
begin
  perform booking_core.cancel_payment(p_caller, p_payment.id, p_failure);

  if not exists (
    select from booking_data.payments p
    where p.tenant = p_payment.tenant and p.order_id = p_payment.order_id and p.session_id is not null
  ) then
    perform booking_core.set_hold_expiry(p_caller, h, h.extended_from, null)
    from unnest(booking_core.list_order_holds(p_payment.tenant, p_payment.order_id)) h
    where h.status = 'active' and h.extended_from is not null;
  end if;
end
$$;
