-- Links the provider p_key_id to the resource p_code, or removes the link if p_code is null.
create or replace function booking_core.store_provider_link(p_caller booking_core.caller, p_key_id uuid, p_code text)
returns booking.key
language plpgsql
as $$
declare
  v_linked_at timestamptz := case when p_code is not null then booking_core.get_current_time() end;
  v_key       booking_data.api_keys := booking_core.lock_api_key(p_caller.tenant, p_key_id);
  v_locations text[];
begin
  if v_key.resource is not distinct from p_code then
    return booking_core.serialize_api_key(v_key);
  end if;

  if p_code is not null then
    select r.location || r.other_locations into v_locations from booking_data.resources r
    where r.tenant = p_caller.tenant and r.code = p_code and not r.is_class and not r.retired;
    if not found then
      perform booking_core.raise_field_error('resource', 'must be the code of a resource');
    elsif v_key.role <> 'provider' then
      perform booking_core.raise_field_error('resource', 'can be linked only to a key with the role provider');
    elsif not v_key.locations @> v_locations then
      perform booking_core.raise_field_error('resource', 'works at a location that the key does not cover');
    end if;
  end if;

  begin
    update booking_data.api_keys k set resource = p_code, linked_at = v_linked_at
    where k.tenant = v_key.tenant and k.id = v_key.id
    returning * into v_key;
  exception when unique_violation then
    perform booking_core.raise_field_error('resource', 'is linked to another provider: remove that link first');
  end;

  perform booking_core.log_event(p_caller, 'key.linked', v_key.id, jsonb_build_object('resource', p_code));
  perform booking_core.enqueue_provider_calendars(v_key.tenant, v_key.id);
  return booking_core.serialize_api_key(v_key);
end
$$;
