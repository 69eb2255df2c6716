-- Links p_subject to the customer who has p_verified_email, after creating a customer if there is none. Concurrent
-- calls for one subject return the same customer.
create or replace function booking_core.link_subject_customer(
  p_caller booking_core.caller, p_subject text, p_verified_email text, p_name text
)
returns booking_data.customers
language plpgsql
as $$
declare
  v_name     text := coalesce(nullif(btrim(p_name, e' \t\r\n'), ''), nullif(split_part(p_verified_email, '@', 1), ''));
  v_contact  booking.contact := booking_core.check_contact(
    (left(coalesce(v_name, 'Customer'), 200), p_verified_email, null), 'verified_', p_needs_email => false
  );
  v_customer booking_data.customers;
begin
  perform booking_core.acquire_keyed_lock(p_caller.tenant, booking_core.hash_lock_key(p_caller, 'subject', p_subject));
  v_customer := booking_core.load_subject_customer(p_caller.tenant, p_subject);
  if v_customer.id is not null then
    return v_customer;
  end if;

  v_customer := booking_core.ensure_customer(p_caller, v_contact);
  -- The email is compared again, because a concurrent transaction can change or erase it.
  update booking_data.customers c set external_id = 'jwt:' || p_subject, version = c.version + 1
  where c.tenant = v_customer.tenant and c.id = v_customer.id and c.external_id is null
    and c.email is not distinct from v_contact.email
  returning * into v_customer;
  if not found then
    perform booking_core.raise_field_error('verified_email', 'belongs to a customer who has a different external_id');
  end if;

  perform booking_core.log_event(p_caller, 'customer.annotated', v_customer.id);
  return v_customer;
end
$$;
