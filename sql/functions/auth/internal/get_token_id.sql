-- The subject_id under which token_versions records that p_token has signed out.
create or replace function booking_core.get_token_id(p_token text)
returns uuid
language sql stable
as $$
  select encode(substr(booking_core.hash_text(p_token), 1, 16), 'hex')::uuid
$$;
