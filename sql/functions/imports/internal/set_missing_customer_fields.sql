-- Sets the phone and tier where the customer has none, and the name where it is only their email.
create or replace function booking_core.set_missing_customer_fields(
  p_caller booking_core.caller, p_customer booking_data.customers, p_contact booking.contact, p_tier text
)
returns booking_core.import_outcome
language plpgsql
as $$
declare
  v_customer  booking_data.customers := p_customer;
  v_status    text := 'present';
  v_name      text := case when p_contact.name is not null then booking_core.check_name(p_contact.name, 'name') end;
  v_different text;
begin
  -- People can share an email, and one's phone and tier are not the other's.
  if not booking_core.is_same_name(v_name, p_customer.name) and p_customer.name is distinct from p_customer.email
    and p_customer.name is distinct from split_part(p_customer.email, '@', 1)
  then
    return (v_status, 'the customer with this email has another name, so nothing is taken from the row'::text);
  end if;

  if p_customer.phone is null and p_contact.phone is not null or p_customer.tier is null and p_tier is not null
    or p_customer.name = p_customer.email and v_name <> p_customer.name
  then
    -- The version differs if the customer was edited or erased after p_customer was read.
    update booking_data.customers c
    set name = coalesce(nullif(c.name, c.email), v_name, c.name), phone = coalesce(c.phone, p_contact.phone),
      tier = coalesce(c.tier, p_tier), version = c.version + 1
    where c.tenant = p_caller.tenant and c.id = p_customer.id and c.version = p_customer.version
    returning * into v_customer;
    if not found then
      perform booking_core.raise_error('version_conflict', 'This customer changed during the import. Run it again.');
    end if;

    perform booking_core.store_search_terms(v_customer);
    perform booking_core.log_event(
      p_caller, 'customer.updated', v_customer.id, jsonb_build_object('tier', v_customer.tier)
    );
    v_status := 'updated';
  end if;

  v_different := nullif(concat_ws(
    ' and ',
    case when booking_core.normalize_phone_number(p_contact.phone)
      <> booking_core.normalize_phone_number(v_customer.phone)
      then 'phone' end,
    case when p_tier <> v_customer.tier then 'tier' end
  ), '');
  return (v_status, 'the customer keeps the ' || v_different || ' stored in Slotkeeper, and the row has another');
end
$$;
