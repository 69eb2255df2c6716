-- Validates p_contact and returns it normalized. p_prefix is prepended to the field name in an error.
create or replace function booking_core.check_contact(p_contact booking.contact, p_prefix text, p_needs_email boolean)
returns booking.contact
language plpgsql stable
as $$
declare
  v_name  text := booking_core.check_name(p_contact.name, p_prefix || 'name');
  v_email text := nullif(lower(btrim(p_contact.email)), '');
  v_phone text := nullif(btrim(p_contact.phone), '');
begin
  if (v_email is null and p_needs_email) or octet_length(v_email) > 254
    or v_email !~ '^[^\x01-\x20\x7f@<>,;"()\\]+@[^]:[\x01-\x20\x7f@<>,;"()\\.]+(\.[^]:[\x01-\x20\x7f@<>,;"()\\.]+)+$'
  then
    perform booking_core.raise_field_error(p_prefix || 'email', 'must be an address like amara@example.com');
  elsif length(v_phone) > 40 then
    perform booking_core.raise_field_error(p_prefix || 'phone', 'must be at most 40 characters');
  end if;

  return (v_name, v_email, v_phone);
end
$$;
