create or replace function booking_ops.issue_key(
  tenant text, name text, role text, locations text[] default null, email text default null
)
returns booking.key
language sql security definer set search_path = pg_catalog, pg_temp
as $$
  select k from booking_core.insert_api_key(booking_core.enter_tenant(tenant), name, role, locations, email) k
$$;

comment on function booking_ops.issue_key is 'Creates an API key like `booking.create_key`, but requires no
credential.

name: A label that identifies the key''s holder.
role: The key''s role: owner, manager, provider, backend or reporter (read-only).
locations: The codes of the locations that the key is limited to. By default, it works at all locations.
email: The holder''s email address, which lets them sign in with an emailed link instead of the secret.';
