-- Describes the succeeded refunds of p_payment as evidence, because a cardholder can dispute the full amount of a
-- partly refunded payment.
create or replace function booking_core.describe_refunds(p_payment booking_data.payments)
returns text
language plpgsql stable
as $$
begin
  return (
    select left(string_agg(
      format(
        '%s %s of this payment was returned on %s, %s.',
        round(r.amount / 10::numeric ^ c.decimals, c.decimals), r.currency,
        to_char(r.sent_at at time zone 'UTC', 'YYYY-MM-DD'),
        case r.method when 'stripe' then 'by refund ' || r.stripe_id when 'desk' then 'in person' else 'as credit' end
      ),
      e'\n' order by r.id
    ), 20000)
    from booking_data.refunds r, booking_core.get_currency_rules(r.currency) c
    where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.status = 'succeeded'
  );
end
$$;
