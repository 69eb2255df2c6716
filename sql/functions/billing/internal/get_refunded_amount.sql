-- Returns the total of the pending and succeeded refunds of p_payment, limited to those of p_hold_id if given.
create or replace function booking_core.get_refunded_amount(
  p_payment booking_data.payments, p_hold_id uuid default null
)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select coalesce(sum(r.amount), 0)::bigint
      - case when p_hold_id is null then booking_core.get_revoked_refund_credit(p_payment) else 0 end
    from booking_data.refunds r
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.status in ('pending', 'succeeded')
      and (p_hold_id is null or r.hold_id = p_hold_id)
  );
end
$$;
