-- Allocates p_amount of p_payment to a hold. p_applied is the part that counts toward the hold's price.
create or replace function booking_core.allocate_payment(
  p_payment booking_data.payments, p_hold_id uuid, p_amount bigint, p_applied bigint,
  p_settles_deposit boolean default false
)
returns void
language plpgsql
as $$
begin
  if p_amount > 0 then
    insert into booking_data.allocations (tenant, hold_id, payment_id, amount, applied, settles_deposit)
    values (p_payment.tenant, p_hold_id, p_payment.id, p_amount, p_applied, p_settles_deposit);
  end if;
end
$$;
