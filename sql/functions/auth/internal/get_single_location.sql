-- Returns the caller's location if its API key is limited to exactly one, otherwise null. A list query that filters on
-- this value reads an index in order, instead of scanning other locations' rows to find the few that match.
create or replace function booking_core.get_single_location(p_caller booking_core.caller)
returns text
language sql immutable
as $$
  select case when cardinality(p_caller.locations) = 1 then p_caller.locations[1] end
$$;
