-- Returns whether a manager may edit a key, in an entry that belongs to one of their locations.
create or replace function booking_core.is_manager_key(p_section text, p_key text)
returns boolean
language sql immutable
as $$
  select (p_section, p_key) in (
    ('locations', 'closures'), ('resources', 'hours'), ('resources', 'exceptions'), ('resources', 'closures')
  )
$$;
