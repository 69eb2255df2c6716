create or replace function booking_core.serialize_refund(p_refund booking_data.refunds)
returns booking.refund
language sql immutable
as $$
  select p_refund.id, p_refund.payment_id, p_refund.method, p_refund.status, p_refund.amount, p_refund.currency,
         p_refund.reason, p_refund.failure, p_refund.created_at, p_refund.visit_count
$$;
