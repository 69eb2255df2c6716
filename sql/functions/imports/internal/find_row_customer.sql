-- Returns the customer with p_contact's email or, without an email, with its name and phone. Every field is null if
-- there is none.
create or replace function booking_core.find_row_customer(p_tenant text, p_contact booking.contact)
returns booking_data.customers
language plpgsql stable
as $$
declare
  v_customer booking_data.customers;
  v_phone    text;
  v_id       uuid;
begin
  if p_contact.email is not null then
    select * into v_customer from booking_data.customers c where c.tenant = p_tenant and c.email = p_contact.email;
    return v_customer;
  end if;

  v_phone := booking_core.normalize_phone_number(p_contact.phone);
  for v_id in
    select t.customer_id from booking_data.search_terms t
    where t.tenant = p_tenant and t.term = v_phone and length(v_phone) >= 6 order by t.customer_id
  loop
    select * into v_customer from booking_data.customers c where c.tenant = p_tenant and c.id = v_id;
    if booking_core.normalize_search_text(v_customer.name) = booking_core.normalize_search_text(p_contact.name) then
      return v_customer;
    end if;
  end loop;

  return null;
end
$$;
