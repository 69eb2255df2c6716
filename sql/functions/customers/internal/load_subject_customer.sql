-- Returns the customer who is linked to p_subject, or null. The prefix keeps a subject from matching an external_id
-- that came from another system.
create or replace function booking_core.load_subject_customer(p_tenant text, p_subject text)
returns booking_data.customers
language plpgsql stable
as $$
declare
  v_external_id text := 'jwt:' || p_subject;
  v_customer    booking_data.customers;
begin
  select * into v_customer from booking_data.customers c where c.tenant = p_tenant and c.external_id = v_external_id;

  return v_customer;
end
$$;
