create or replace function booking_ops.create_sign_in_link(tenant text, email text, staff boolean default false)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
  v_link   booking_data.sign_in_links := booking_core.insert_sign_in_link(v_caller, email, staff);
begin
  if v_link.staff and v_link.key_id is null then
    perform booking_core.raise_field_error('email', 'must belong to an active API key when staff is true');
  end if;

  return booking_core.build_sign_in_url(v_caller, v_link);
end
$$;

comment on function booking_ops.create_sign_in_link is 'Creates a sign-in link and returns its URL without
emailing it. Returns null if the tenant has no public URL.

email: The email address to sign in as.
staff: If true, the link signs in as the API key that has this email address, instead of as a customer.';
