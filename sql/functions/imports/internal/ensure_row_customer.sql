-- Finds or creates the customer of a row. Every field is null if the person was erased and has not signed up again.
create or replace function booking_core.ensure_row_customer(p_caller booking_core.caller, p_contact booking.contact)
returns booking_data.customers
language plpgsql
as $$
declare
  v_customer booking_data.customers := booking_core.find_row_customer(p_caller.tenant, p_contact);
  v_record   booking_data.imported_rows;
begin
  if v_customer.id is not null then
    return v_customer;
  end if;

  v_record := booking_core.find_import_record(
    p_caller.tenant, booking_core.hash_customer_identity(p_caller, p_contact)
  );
  if v_record.key is not null and v_record.customer_id is null then
    return null;
  elsif p_contact.email is not null and p_contact.name is null then
    perform booking_core.raise_field_error('name', 'is required, as no customer has this email yet');
  end if;

  return booking_core.ensure_customer(p_caller, booking_core.check_contact(p_contact, '', p_needs_email => false));
end
$$;
