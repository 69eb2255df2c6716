-- Inserts or updates the webhook or push subscription with the URL p_url. The worker checks whether the address is
-- allowed at each connection, when it resolves the host name.
create or replace function booking_core.insert_destination(
  p_caller booking_core.caller, p_channel text, p_field text, p_url text, p_topics text[], p_push_keys jsonb
)
returns booking_data.destinations
language plpgsql
as $$
declare
  c_max_destinations constant integer := 20;
  v_key_id           uuid := case when p_channel = 'push' then p_caller.id end;
  v_destination      booking_data.destinations;
begin
  if not booking_core.is_http_url(p_url) then
    perform booking_core.raise_field_error(
      p_field, 'must be an http or https address of up to 2000 ASCII characters, with no user or # part'
    );
  end if;

  perform booking_core.lock_tenant(p_caller.tenant);
  insert into booking_data.destinations (tenant, id, channel, code, address, key_id, topics, push_keys)
  values (
    p_caller.tenant, booking_core.generate_id(), p_channel, encode(booking_core.hash_text(p_url), 'hex'), p_url,
    v_key_id, p_topics, p_push_keys
  )
  on conflict on constraint destinations_code_key do update
  set key_id = excluded.key_id, topics = excluded.topics, push_keys = excluded.push_keys, disabled_at = null
  returning * into v_destination;

  if (
    select count(*) from booking_data.destinations d
    where d.tenant = p_caller.tenant and d.channel = p_channel and d.disabled_at is null
      and d.key_id is not distinct from v_key_id
  ) > c_max_destinations then
    perform booking_core.raise_error(
      'too_many', format('At most %s %s destinations can be enabled at once.', c_max_destinations, p_channel)
    );
  end if;

  perform booking_core.log_event(p_caller, p_channel || '.subscribed', v_destination.id);
  return v_destination;
end
$$;
