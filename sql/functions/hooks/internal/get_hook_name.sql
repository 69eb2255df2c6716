-- Returns the qualified name of the tenant's hook of p_kind, or null if it has none.
create or replace function booking_core.get_hook_name(p_settings booking_data.tenants, p_kind text)
returns text
language sql immutable
as $$
  select case p_kind when 'validate' then p_settings.validate_hook when 'price' then p_settings.price_hook end
$$;
