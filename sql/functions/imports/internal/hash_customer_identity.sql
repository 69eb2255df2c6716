-- The key in imported_rows of a customer: from their email or, without one, from their name and phone in any spelling.
create or replace function booking_core.hash_customer_identity(p_caller booking_core.caller, p_contact booking.contact)
returns bytea
language plpgsql stable
as $$
begin
  return booking_core.hash_row_identity(p_caller, 'customers', case
    when p_contact.email is not null then array[p_contact.email]
    else array[booking_core.normalize_search_text(p_contact.name), booking_core.normalize_phone_number(p_contact.phone)]
  end);
end
$$;
