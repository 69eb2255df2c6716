-- Creates an invitation link for the API key p_key_id, invalidates its earlier ones, and logs the event that mails it.
create or replace function booking_core.send_invitation(p_caller booking_core.caller, p_key_id uuid, p_language text)
returns booking.key
language plpgsql
as $$
declare
  c_lifetime      constant interval := interval '168 hours';
  c_mailbox_limit constant integer := 5;
  c_tenant_limit  constant integer := 100;
  v_key           booking_data.api_keys := booking_core.lock_api_key(p_caller.tenant, p_key_id);
  v_now           timestamptz := booking_core.get_current_time();
  -- Links that expire after this were created in the last 24 hours.
  v_counted_after timestamptz := v_now + c_lifetime - interval '24 hours';
  v_link          booking_data.sign_in_links;
  v_mailbox_count bigint;
  v_tenant_count  bigint;
begin
  if v_key.role = 'backend' then
    perform booking_core.raise_field_error('id', 'must not be the id of a backend''s API key');
  elsif v_key.email is null then
    perform booking_core.raise_field_error('email', 'is required for an invitation');
  end if;

  v_link.tenant := v_key.tenant;
  v_link.id := booking_core.generate_id();
  v_link.email := v_key.email;
  v_link.staff := true;
  v_link.key_id := v_key.id;
  v_link.language := booking_core.check_language(p_language);
  v_link.expires_at := v_now + c_lifetime;
  v_link.used := false;
  v_link.is_invitation := true;
  v_link.mailbox := booking_core.hash_lock_key(p_caller, 'invited mailbox', regexp_replace(v_key.email, '\+.*@', '@'));
  v_link.visitor := booking_core.hash_lock_key(p_caller, 'invitations', v_key.tenant);

  perform booking_core.acquire_keyed_lock(v_link.tenant, v_link.visitor);
  select count(*) filter (where l.mailbox = v_link.mailbox), count(*) into v_mailbox_count, v_tenant_count
  from booking_data.sign_in_links l
  where l.tenant = v_link.tenant and l.visitor = v_link.visitor and l.expires_at > v_counted_after;
  if v_mailbox_count >= c_mailbox_limit then
    perform booking_core.raise_error(
      'rate_limited', format('One address can receive %s invitations in 24 hours.', c_mailbox_limit)
    );
  elsif v_tenant_count >= c_tenant_limit then
    perform booking_core.raise_error(
      'rate_limited', format('A tenant can send %s invitations in 24 hours.', c_tenant_limit)
    );
  end if;

  update booking_data.sign_in_links l set used = true
  where l.tenant = v_link.tenant and l.mailbox = v_link.mailbox and l.key_id = v_key.id and not l.used;
  insert into booking_data.sign_in_links values (v_link.*);
  update booking_data.api_keys k set invited_at = v_now
  where k.tenant = v_key.tenant and k.id = v_key.id
  returning * into v_key;

  perform booking_core.log_event(p_caller, 'sign_in.invited', v_link.id, jsonb_build_object('key_id', v_key.id));
  perform booking_core.enqueue_job(v_link.tenant, 'forget_sign_in_link', v_link.id, v_link.expires_at);
  return booking_core.serialize_api_key(v_key);
end
$$;
