create or replace function booking_core.get_customer_contact(p_tenant text, p_id uuid)
returns booking.contact
language plpgsql stable
as $$
declare
  v_contact booking.contact;
begin
  select c.name, c.email, c.phone into v_contact from booking_data.customers c
  where c.tenant = p_tenant and c.id = p_id;

  return case when found then v_contact end;
end
$$;
