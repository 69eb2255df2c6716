create or replace function booking_core.serialize_api_key(p_key booking_data.api_keys)
returns booking.key
language sql immutable
as $$
  select p_key.id, p_key.name, p_key.role, p_key.locations, p_key.created_at, p_key.revoked_at, null::text, p_key.email,
    p_key.resource, p_key.invited_at, p_key.accepted_at
$$;
