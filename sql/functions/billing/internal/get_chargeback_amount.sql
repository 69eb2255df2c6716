create or replace function booking_core.get_chargeback_amount(p_tenant text, p_payment_id uuid)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select coalesce(sum(d.amount), 0)::bigint from booking_data.disputes d
    where d.tenant = p_tenant and d.payment_id = p_payment_id and d.outcome = 'lost'
  );
end
$$;
