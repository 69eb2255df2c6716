-- Anonymous callers have no credential that separates their keys, so a key under 20 characters, which could be guessed,
-- is prefixed with p_visitor. A longer key is unchanged, so it still matches after the client's IP address changes.
create or replace function booking_core.scope_idempotency_key(p_idempotency_key text, p_token text, p_visitor text)
returns text
language sql immutable
as $$
  select case
    when p_token is null and p_visitor is not null and length(p_idempotency_key) between 1 and 19
      then left(p_visitor, 200) || e'\n' || p_idempotency_key
    else p_idempotency_key
  end
$$;
