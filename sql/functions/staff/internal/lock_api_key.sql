-- Locks and returns an API key that is not revoked. Raises not_found otherwise.
create or replace function booking_core.lock_api_key(p_tenant text, p_id uuid)
returns booking_data.api_keys
language plpgsql
as $$
declare
  v_key booking_data.api_keys;
begin
  select * into v_key from booking_data.api_keys k
  where k.tenant = p_tenant and k.id = p_id and k.revoked_at is null for no key update;
  if not found then
    perform booking_core.raise_error('not_found');
  end if;

  return v_key;
end
$$;
