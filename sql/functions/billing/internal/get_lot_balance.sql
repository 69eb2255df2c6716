create or replace function booking_core.get_lot_balance(p_tenant text, p_lot_id uuid)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select e.balance from booking_data.credit_entries e
    where e.tenant = p_tenant and e.lot_id = p_lot_id
    order by e.position desc limit 1
  );
end
$$;
