create or replace function booking_core.can_access_location(p_caller booking_core.caller, p_location text)
returns boolean
language sql immutable
as $$
  select p_caller.locations is null or p_location = any (p_caller.locations)
$$;
