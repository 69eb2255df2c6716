-- Returns the amount of p_payment that can still be refunded, limited to the allocation of p_hold_id if given.
create or replace function booking_core.get_refundable_amount(
  p_payment booking_data.payments, p_hold_id uuid default null
)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select greatest(0, booking_core.get_revoked_refund_credit(p_payment) + least(
      p_payment.amount - coalesce(sum(r.amount), 0), booking_core.get_unrefunded_allocation(p_payment, p_hold_id)
    ))::bigint
    from booking_data.refunds r
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and not r.superseded
  );
end
$$;
