-- Returns true if p_payment has an open inquiry and its Stripe refunds total less than its amount. Only a full refund
-- ends an inquiry; after a partial one, the bank can still reverse the whole payment.
create or replace function booking_core.is_refund_deferred_by_inquiry(p_payment booking_data.payments)
returns boolean
language plpgsql stable
as $$
begin
  return (
    select booking_core.is_disputed(p_payment.tenant, p_payment.id, '{inquiry}') and sum(r.amount) < p_payment.amount
    from booking_data.refunds r
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.method = 'stripe' and r.status <> 'failed'
  );
end
$$;
