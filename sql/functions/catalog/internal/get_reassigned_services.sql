-- Returns the codes of the services whose sites can differ between the venues: those whose resource requirements
-- differ, and those that require a resource whose locations differ. p_entries has the entries that can differ, by
-- section.
create or replace function booking_core.get_reassigned_services(p_old_venue jsonb, p_new_venue jsonb, p_entries jsonb)
returns text[]
language plpgsql immutable
as $$
declare
  v_moved_resources text[] := array(
    select r.key
    from jsonb_each(p_entries -> 'resources') r, jsonb_extract_path(p_old_venue, 'resources', r.key) o
    where o is not null
      and (r.value -> 'location', r.value -> 'other_locations')
        is distinct from (o -> 'location', o -> 'other_locations')
  );
  v_services        text[] := array(
    select s.key
    from jsonb_each(p_entries -> 'services') s, jsonb_extract_path(p_old_venue, 'services', s.key) o
    where (s.value -> 'resources', s.value -> 'places', s.value -> 'also')
      is distinct from (o -> 'resources', o -> 'places', o -> 'also')
  );
begin
  if v_moved_resources = '{}' then
    return v_services;
  end if;

  return v_services || array(
    select s.key from jsonb_each(p_new_venue -> 'services') s
    where s.value -> 'resources' ?| v_moved_resources
      or jsonb_path_query_array(s.value, '$.also[*].resources[*]') ?| v_moved_resources
  );
end
$$;
