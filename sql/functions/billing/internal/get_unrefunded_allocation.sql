-- Returns a hold's allocation of p_payment minus its paid and owed refunds, or null if it has no allocation.
create or replace function booking_core.get_unrefunded_allocation(p_payment booking_data.payments, p_hold_id uuid)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select a.amount - a.dashboard_share - (
      select coalesce(sum(r.amount), 0)::bigint from booking_data.refunds r
      where r.tenant = p_payment.tenant and r.payment_id = p_payment.id and r.hold_id = p_hold_id and not r.superseded
    )
    from booking_data.allocations a
    where a.tenant = p_payment.tenant and a.hold_id = p_hold_id and a.payment_id = p_payment.id
  );
end
$$;
