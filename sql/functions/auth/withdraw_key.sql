create or replace function booking_ops.withdraw_key(tenant text, id uuid)
returns booking.key
language sql security definer set search_path = pg_catalog, pg_temp
as $$
  select k from booking_core.revoke_api_key(booking_core.enter_tenant(tenant), id) k
$$;

comment on function booking_ops.withdraw_key is 'Revokes an API key like `booking.revoke_key`, but requires no
credential.

id: The id of the API key.';
