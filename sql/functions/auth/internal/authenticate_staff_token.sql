-- Returns p_caller with the role, id and locations of the API key that p_token was signed for. The role is null if the
-- token is forged, expired or signed out, or if the API key is revoked.
create or replace function booking_core.authenticate_staff_token(p_caller booking_core.caller, p_token text)
returns booking_core.caller
language plpgsql
as $$
declare
  v_caller        booking_core.caller := p_caller;
  v_key_id        uuid := split_part(p_token, '_', 2)::uuid;
  v_expiry_minute integer := split_part(p_token, '_', -1)::integer;
  v_nonce         text := substring(p_token from '_([0-9a-f]{32})_[0-9]{1,9}$');
  v_is_valid      boolean := to_timestamp(v_expiry_minute * 60::bigint) > booking_core.get_current_time()
    and booking_core.hash_text(p_token)
      = booking_core.hash_text(booking_core.sign_staff_token(p_caller, v_key_id, v_expiry_minute, v_nonce))
    and not booking_core.is_signed_out(p_caller.tenant, p_token);
begin
  select k.role, k.id, k.locations into v_caller.role, v_caller.id, v_caller.locations
  from booking_data.api_keys k
  where k.tenant = p_caller.tenant and k.id = v_key_id and k.revoked_at is null and v_is_valid;

  return v_caller;
end
$$;
