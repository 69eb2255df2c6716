create or replace function booking_core.revoke_api_key(p_caller booking_core.caller, p_id uuid)
returns booking.key
language plpgsql
as $$
declare
  v_key booking_data.api_keys;
begin
  -- Serialize revocations, or two owners who revoke each other would each see the other's key as active. The lock is on
  -- the oldest API key instead of the tenant row, which an import can keep locked for minutes.
  update booking_data.api_keys k set name = k.name
  where k.tenant = p_caller.tenant
    and k.id = (select o.id from booking_data.api_keys o where o.tenant = p_caller.tenant order by o.id limit 1);

  select * into v_key from booking_data.api_keys k where k.tenant = p_caller.tenant and k.id = p_id;
  if not found then
    perform booking_core.raise_error('not_found');
  end if;

  if v_key.revoked_at is null then
    v_key.revoked_at := booking_core.get_current_time();
    update booking_data.api_keys k set revoked_at = v_key.revoked_at, resource = null, linked_at = null
    where k.tenant = p_caller.tenant and k.id = v_key.id
    returning * into v_key;

    if not exists (
      select from booking_data.api_keys k where k.tenant = p_caller.tenant and k.role = 'owner' and k.revoked_at is null
    ) then
      perform booking_core.raise_error('last_owner_key');
    end if;
    perform booking_core.log_event(p_caller, 'key.revoked', v_key.id);
    perform booking_core.enqueue_provider_calendars(v_key.tenant, v_key.id);
  end if;

  return booking_core.serialize_api_key(v_key);
end
$$;
