-- Raises payment_disputed if a refund of the hold with an id above p_after_id has failed. Only explicit refund requests
-- call this. A blocked automatic refund is recorded as owed instead.
create or replace function booking_core.reject_blocked_refunds(p_tenant text, p_hold_id uuid, p_after_id uuid)
returns void
language plpgsql stable
as $$
begin
  if exists (
    select from booking_data.allocations a
    join booking_data.refunds r on r.tenant = a.tenant and r.payment_id = a.payment_id and r.hold_id = a.hold_id
    where a.tenant = p_tenant and a.hold_id = p_hold_id and r.id > p_after_id and r.status = 'failed'
  ) then
    perform booking_core.raise_error('payment_disputed');
  end if;
end
$$;
