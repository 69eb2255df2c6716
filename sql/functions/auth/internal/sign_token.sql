-- Tokens are derived and never stored, so one can be shown again, mailed or revoked. p_nonce is signed with the token
-- and appended to it, so that one subject can have several tokens that sign out separately.
create or replace function booking_core.sign_token(
  p_caller booking_core.caller, p_kind text, p_id uuid, p_version integer, p_nonce text default null
)
returns text
language plpgsql stable
as $$
declare
  v_subject text := p_kind || '_' || encode(uuid_send(p_id), 'hex') || '_';
  v_suffix  text := coalesce('_' || p_nonce, '');
  v_hmac    bytea := booking_core.compute_hmac(
    (p_caller.settings).token_secret, v_subject || p_version::text || v_suffix
  );
begin
  return v_subject || encode(substr(v_hmac, 1, 20), 'hex') || v_suffix;
end
$$;
