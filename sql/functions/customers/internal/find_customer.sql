create or replace function booking_core.find_customer(p_caller booking_core.caller, p_id uuid)
returns booking_data.customers
language plpgsql stable
as $$
declare
  v_customer booking_data.customers;
begin
  select * into v_customer from booking_data.customers c where c.tenant = p_caller.tenant and c.id = p_id;
  if not found or (p_caller.role = 'customer' and p_caller.id <> p_id) then
    perform booking_core.raise_error('not_found', 'There is no such customer.');
  end if;

  return v_customer;
end
$$;
