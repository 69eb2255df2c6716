-- Returns a token that acts as the API key p_key_id until p_expiry_minute, in minutes since the Unix epoch. The
-- signature covers the expiry.
create or replace function booking_core.sign_staff_token(
  p_caller booking_core.caller, p_key_id uuid, p_expiry_minute integer, p_nonce text
)
returns text
language sql stable
as $$
  select booking_core.sign_token(p_caller, 'staff', p_key_id, p_expiry_minute, p_nonce) || '_' || p_expiry_minute::text
$$;
