-- Returns how much of the platform fee p_fee must have been returned in total: the share of p_payment that Stripe has
-- refunded. It is cumulative, so rounding loses nothing, and the retry of a failed refund returns nothing twice.
create or replace function booking_core.calculate_fee_refund(
  p_payment booking_data.payments, p_fee bigint, p_currency text
)
returns bigint
language plpgsql stable
as $$
declare
  v_refunded_amount numeric;
begin
  select least(coalesce(sum(r.amount), 0), p_payment.amount) into v_refunded_amount from booking_data.refunds r
  where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.method = 'stripe' and r.status = 'succeeded';

  if v_refunded_amount = p_payment.amount then
    return p_fee;
  end if;

  return booking_core.round_down_to_step(div(p_fee * v_refunded_amount, p_payment.amount)::bigint, p_currency);
end
$$;
