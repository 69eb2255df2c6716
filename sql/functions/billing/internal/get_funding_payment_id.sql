-- Returns the id of the payment that funded p_payment: its own or, for visits, that of the pack purchase. A credit lot
-- that references this id is frozen by a dispute, and void if it is a superseded test-mode payment. Returns null for
-- visits that were granted without a payment.
create or replace function booking_core.get_funding_payment_id(p_payment booking_data.payments)
returns uuid
language plpgsql stable
as $$
begin
  return (
    select case when p_payment.method <> 'visits' then p_payment.id else (
      select l.payment_id from booking_data.credit_entries e
      join booking_data.credit_lots l on l.tenant = e.tenant and l.id = e.lot_id
      where e.tenant = p_payment.tenant and e.reference_id = p_payment.id and e.type = 'spend'
      order by l.id limit 1
    ) end
  );
end
$$;
