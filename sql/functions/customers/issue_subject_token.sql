create or replace function booking_ops.issue_subject_token(
  tenant text, subject text, verified_email text default null, name text default null
)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.enter_tenant(tenant);
  v_email    text := nullif(lower(btrim(verified_email)), '');
  v_customer booking_data.customers;
begin
  if coalesce(length(subject), 0) not between 1 and 196 then
    perform booking_core.raise_field_error('subject', 'must be from 1 to 196 characters');
  end if;

  v_customer := booking_core.load_subject_customer(tenant, subject);
  if v_customer.id is null then
    v_customer := booking_core.link_subject_customer(v_caller, subject, v_email, name);
  end if;

  -- The subject verified an address after its first call. Customers are never merged, so the address must be unused.
  if v_customer.email is null and v_email is not null and current_setting('transaction_read_only') = 'off' then
    if not exists (select from booking_data.customers c where c.tenant = v_caller.tenant and c.email = v_email) then
      perform booking_core.check_contact((v_customer.name, v_email, null), 'verified_', p_needs_email => true);
      v_customer := booking_core.lock_customer_records(v_caller, v_customer.id);
      if v_customer.email is null then
        perform booking_core.change_customer_email(v_caller, v_customer, v_email);
        update booking_data.customers c set version = c.version + 1
        where c.tenant = v_customer.tenant and c.id = v_customer.id
        returning * into v_customer;
        perform booking_core.store_search_terms(v_customer);
      end if;
    end if;
  end if;

  return booking_core.get_backend_token(v_caller, v_customer.id);
end
$$;

comment on function booking_ops.issue_subject_token is 'Returns a token for the customer whose `external_id` is `jwt:`
followed by `subject`. The first call for a subject links the customer who has `verified_email`, or creates a customer.
Later calls also work in a read-only transaction. The function trusts its arguments, so call it only from a function
that has authenticated the subject.

subject: The user''s id at the identity provider, such as the `sub` claim of a JWT, of at most 196 characters.
verified_email: An email address that the user has proved they own, or null. If it belongs to a customer with a different `external_id`, the first call raises `invalid_field`. A later call stores it if the customer has no address and no other customer has this one.
name: The name of a new customer, truncated to 200 characters. Defaults to the local part of `verified_email`, or to "Customer".';
