-- Returns the name in booking_hooks of a hook's wrapper. It depends on all three arguments, so a tenant's row, which
-- can come from an archive, reaches only a function that an administrator registered for that tenant and kind.
create or replace function booking_core.get_hook_wrapper_name(p_tenant text, p_kind text, p_function_name text)
returns text
language sql stable
as $$
  select p_kind || '_' || left(encode(booking_core.hash_text(array[p_tenant, p_function_name]::text), 'hex'), 40)
$$;
