-- Returns the resources to lock before create_waitlist_offers is called with the same arguments.
create or replace function booking_core.list_waitlist_lock_resources(
  p_tenant text, p_resources text[], p_from timestamptz, p_to timestamptz
)
returns text[]
language sql stable
as $$
  select p_resources || array(
    select distinct unnest(w.candidates)
    from booking_core.list_overlapping_waitlist_entries(p_tenant, p_resources, p_from, p_to) w
  )
$$;
