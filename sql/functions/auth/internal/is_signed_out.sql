create or replace function booking_core.is_signed_out(p_tenant text, p_token text)
returns boolean
language plpgsql stable
as $$
declare
  v_token_id uuid := booking_core.get_token_id(p_token);
begin
  return exists (select from booking_data.token_versions t where t.tenant = p_tenant and t.subject_id = v_token_id);
end
$$;
