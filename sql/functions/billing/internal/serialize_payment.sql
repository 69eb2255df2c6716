create or replace function booking_core.serialize_payment(p_caller booking_core.caller, p_payment booking_data.payments)
returns booking.payment
language plpgsql stable set plan_cache_mode = force_generic_plan
as $$
declare
  v_payment booking.payment;
begin
  select p_payment.id, p_payment.order_id, p_payment.purpose, p_payment.method, p_payment.status, p_payment.amount,
         p_payment.currency, p_payment.account,
         -- The id of an open Checkout Session is part of its URL.
         case when p_caller.role <> 'reporter' or p_payment.status <> 'pending' then p_payment.session_id end,
         p_payment.payment_intent,
         (sum(s.amount) filter (where s.kind = 'payment'))::bigint,
         (sum(s.fee) filter (where s.kind = 'payment'))::bigint, p_payment.settled_currency,
         booking_core.is_disputed(p_payment.tenant, p_payment.id), p_payment.created_at, p_payment.paid_at,
         array(
           select booking_core.serialize_refund(r) from booking_data.refunds r
           where r.tenant = p_payment.tenant and r.payment_id = p_payment.id order by r.id
         ),
         p_payment.platform_fee, (sum(s.platform_fee) filter (where s.kind = 'payment'))::bigint,
         -sum(case when s.kind = 'fee_refund' then s.platform_fee else 0 end)::bigint
  into v_payment
  from booking_data.settlements s
  where s.tenant = p_payment.tenant and s.payment_id = p_payment.id and s.kind in ('payment', 'fee_refund');

  return v_payment;
end
$$;
