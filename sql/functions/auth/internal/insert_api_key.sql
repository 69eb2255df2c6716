create or replace function booking_core.insert_api_key(
  p_caller booking_core.caller, p_name text, p_role text, p_locations text[], p_email text default null
)
returns booking.key
language plpgsql
as $$
declare
  v_secret text := 'key_' || encode(booking_core.generate_random_bytes(24), 'hex');
  v_key    booking.key;
begin
  if booking_core.is_staff(p_role) is not true then
    perform booking_core.raise_field_error('role', 'must be owner, manager, provider, backend or reporter');
  elsif p_locations is not null and p_role = 'owner' then
    perform booking_core.raise_field_error('locations', 'must be null when role is owner');
  elsif cardinality(booking_core.check_list(p_locations, 'locations')) = 0
    or not p_locations <@ array(select l.code from booking_data.locations l where l.tenant = p_caller.tenant)
  then
    perform booking_core.raise_field_error('locations', 'must list one or more of this tenant''s locations');
  end if;

  insert into booking_data.api_keys as k (tenant, id, name, role, locations, hash, created_at, email)
  values (
    p_caller.tenant, booking_core.generate_id(), booking_core.check_name(p_name, 'name'), p_role, p_locations,
    booking_core.hash_text(v_secret), booking_core.get_current_time(),
    (booking_core.check_contact((p_name, p_email, null), '', false)).email
  )
  on conflict (tenant, email) where email is not null and revoked_at is null do nothing
  returning (booking_core.serialize_api_key(k)).* into v_key;
  if not found then
    perform booking_core.raise_field_error('email', 'already belongs to a key: revoke that one first');
  end if;

  perform booking_core.log_event(p_caller, 'key.created', v_key.id, jsonb_build_object('role', p_role));
  v_key.secret := v_secret;
  return v_key;
end
$$;
