create or replace function booking_ops.complete_sign_up(token text, dry_run boolean default null)
returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set timezone = 'UTC'
as $$
declare
  v_caller   booking_core.caller := booking_core.enter_platform_tenant();
  v_id       uuid := substring(token from '^signup_([0-9a-f]{32})_')::uuid;
  v_valid_at timestamptz := booking_core.get_current_time()
    - booking_core.minutes_to_interval(booking_core.get_sign_up_link_minutes());
  v_sign_up  booking_data.sign_ups;
  v_code     text;
begin
  if booking_core.hash_text(token) = booking_core.hash_text(booking_core.sign_token(v_caller, 'signup', v_id, 0)) then
    select * into v_sign_up from booking_data.sign_ups s
    where s.tenant = v_caller.tenant and s.id = v_id and s.created_at > v_valid_at for update;
  end if;
  if v_sign_up.venue is null then
    perform booking_core.raise_error('invalid_sign_in', 'The sign-up link has expired or was already used.');
  elsif dry_run then
    return jsonb_build_object('code', v_sign_up.venue #> '{tenant,code}');
  end if;
  update booking_data.sign_ups s set email = null, venue = null where s.tenant = v_caller.tenant and s.id = v_id;

  v_code := booking_ops.create_tenant(v_sign_up.venue, v_sign_up.public_url) ->> 'code';
  update booking_data.api_keys k set email = v_sign_up.email where k.tenant = v_code;
  -- The owner's fields count as edits, so that apply_venue rejects an unrelated file that has the same code.
  insert into booking_data.venue_edits (tenant, key, version, actor_role, edited_at)
  select v_code, k, 1, 'owner', v_sign_up.created_at from unnest('{tenant.name,locations.main}'::text[]) k
  on conflict do nothing;
  return jsonb_build_object(
    'code', v_code, 'console_url', booking_ops.create_sign_in_link(v_code, v_sign_up.email, staff => true)
  );
end
$$;

comment on function booking_ops.complete_sign_up is 'Creates the tenant of a sign-up link, with one location and an
owner key that has the link''s email address. Returns its `code`, and a `console_url` that signs the owner in once.

token: The text after `#token=` in the link.
dry_run: If true, only checks the link and returns its `code`, so that the caller can look for that code in other databases.';
