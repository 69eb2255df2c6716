-- Refunds need this lock in addition to resource locks, because a series' occurrences share one payment but can use
-- different resources.
create or replace function booking_core.lock_payment(p_tenant text, p_id uuid)
returns booking_data.payments
language plpgsql
as $$
declare
  v_payment booking_data.payments;
begin
  update booking_data.payments p set status = p.status where p.tenant = p_tenant and p.id = p_id
  returning * into v_payment;

  return v_payment;
end
$$;
