-- Whether p_permission allows p_caller. Null for a public operation.
create or replace function booking_core.is_permitted(p_caller booking_core.caller, p_permission booking_core.permission)
returns boolean
language sql immutable
as $$
  select p_caller.role = any (p_permission.roles)
    and not (p_permission.needs_all_locations and p_caller.locations is not null)
$$;
