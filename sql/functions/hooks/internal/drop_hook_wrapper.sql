-- Drops a hook's wrapper if it exists. The current role must own the schema, or inherit its owner.
create or replace function booking_core.drop_hook_wrapper(p_tenant text, p_kind text, p_function_name text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp set client_min_messages = warning
as $$
begin
  -- Serializes registrations of all tenants, because concurrent changes to the schema's privileges would fail.
  perform pg_advisory_xact_lock(hashtextextended('slotkeeper hooks', 0));
  execute format(
    'drop function if exists booking_hooks.%I(booking.hook_request[])',
    booking_core.get_hook_wrapper_name(p_tenant, p_kind, p_function_name)
  );
end
$$;
