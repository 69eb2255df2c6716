-- Returns p_caller with the system role and no location limit, for side effects of a request that the caller is not
-- permitted to perform directly.
create or replace function booking_core.build_system_caller(p_caller booking_core.caller)
returns booking_core.caller
language sql immutable
as $$
  select p_caller.tenant, 'system', null::uuid, null::text[], p_caller.settings
$$;
