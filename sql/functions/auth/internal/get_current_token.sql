-- Returns the token of kind p_kind for the subject p_id, signed with the subject's current token version.
create or replace function booking_core.get_current_token(
  p_caller booking_core.caller, p_kind text, p_id uuid, p_nonce text default null
)
returns text
language plpgsql stable
as $$
declare
  v_version integer;
begin
  select t.version into v_version
  from booking_data.token_versions t
  where t.tenant = p_caller.tenant and t.subject_id = p_id;

  return booking_core.sign_token(p_caller, p_kind, p_id, coalesce(v_version, 0), p_nonce);
end
$$;
