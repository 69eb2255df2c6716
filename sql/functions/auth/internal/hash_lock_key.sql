-- Returns a keyed hash of p_identity, such as an email address, for use as a lock key or counter key that reveals no
-- personal data. Returns null if p_identity is null.
create or replace function booking_core.hash_lock_key(p_caller booking_core.caller, p_purpose text, p_identity text)
returns bytea
language sql stable
as $$
  select booking_core.compute_hmac((p_caller.settings).buyer_secret, p_purpose || ' ' || p_identity)
$$;
