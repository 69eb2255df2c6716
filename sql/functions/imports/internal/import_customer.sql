-- Adds a customer, or sets the empty fields of an existing one. A stored value is never replaced.
create or replace function booking_core.import_customer(
  p_caller booking_core.caller, p_import booking_core.import, p_line integer, p_fields jsonb
)
returns booking_core.import_outcome
language plpgsql
as $$
declare
  v_contact  booking.contact := booking_core.get_row_contact(booking_core.normalize_row_identity(p_fields));
  v_tier     text := booking_core.resolve_code(p_import, 'tier', p_fields ->> 'tier', 'tier');
  v_key      bytea := booking_core.hash_customer_identity(p_caller, v_contact);
  v_content  bytea := booking_core.hash_lock_key(p_caller, 'customers', p_fields::text);
  v_stored   booking_data.imported_rows := booking_core.find_import_record(p_caller.tenant, v_key);
  v_customer booking_data.customers := booking_core.find_row_customer(p_caller.tenant, v_contact);
  v_outcome  booking_core.import_outcome := ('present'::text, null::text);
begin
  if v_contact.name is null and v_contact.email is null then
    return ('skipped'::text, 'the row has no name and no email'::text);
  elsif v_customer.id is null and v_stored.customer_id is not null then
    -- Their contact details have changed in Slotkeeper, or the row has only a name.
    v_customer := booking_core.find_customer(p_caller, v_stored.customer_id);
  end if;

  if v_customer.id is null then
    v_outcome := ('added'::text, case
      when v_contact.name is null then 'the row has no name, so the email is used'
      when v_contact.email is null and v_contact.phone is null then 'the customer has no email and no phone'
    end);
    v_contact.name := coalesce(v_contact.name, v_contact.email);
    v_customer := booking_core.ensure_row_customer(p_caller, v_contact);
    if v_customer.id is null then
      return ('skipped'::text, 'the customer was erased'::text);
    elsif v_tier is not null then
      update booking_data.customers c set tier = v_tier where c.tenant = p_caller.tenant and c.id = v_customer.id;
    end if;
  elsif v_stored.import_id = p_import.id and v_customer.name is distinct from v_customer.email
    and booking_core.normalize_search_text(v_contact.name) <> booking_core.normalize_search_text(v_customer.name)
  then
    return ('skipped'::text, 'an earlier line has the same email with another name'::text);
  -- A row that was already read must not restore a phone or tier that staff have removed since.
  elsif v_stored.content is distinct from v_content or v_customer.version = 1 then
    v_outcome := booking_core.set_missing_customer_fields(p_caller, v_customer, v_contact, v_tier);
  end if;

  perform booking_core.store_import_record(
    (p_caller.tenant, v_key, v_content, v_customer.id, p_import.id, p_line, null)::booking_data.imported_rows
  );
  return v_outcome;
end
$$;
