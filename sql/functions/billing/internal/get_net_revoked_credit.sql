-- Returns the amount that refunds and disputes have revoked from p_lot, minus the amount that they have restored.
create or replace function booking_core.get_net_revoked_credit(p_lot booking_data.credit_lots)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select coalesce(-sum(e.amount), 0)::bigint from booking_data.credit_entries e
    where e.tenant = p_lot.tenant and e.lot_id = p_lot.id and e.type in ('revoke', 'restore')
      and e.reason <> 'revoked_by_owner'
  );
end
$$;
