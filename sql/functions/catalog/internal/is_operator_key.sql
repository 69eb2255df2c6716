-- Returns whether only the operator may read or write a key. Such a key names an environment variable, or an address or
-- account that the server calls with the operator's credentials.
create or replace function booking_core.is_operator_key(p_section text, p_key text)
returns boolean
language sql immutable
as $$
  select p_section = 'stripe_accounts' or right(p_key, 4) = '_env' or p_key in ('api_base', 'calendar_id')
$$;
