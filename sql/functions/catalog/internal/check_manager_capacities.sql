-- Raises forbidden if a window of a resource in p_diff, a result of diff_venues, has a higher capacity than the resource
-- or any of its windows has in p_old_venue. A window's capacity overrides the resource's, which only an owner can edit.
create or replace function booking_core.check_manager_capacities(p_old_venue jsonb, p_diff jsonb)
returns void
language plpgsql stable
as $$
begin
  perform booking_core.raise_venue_errors(array(
    select booking_core.build_venue_error(
      format('resources.%s.%s[%s].capacity', r.key, k.key, w.index),
      format('can be raised above %s only by an owner', m.capacity), 'forbidden'
    )
    from jsonb_each(p_diff -> 'resources') r,
      lateral (
        select max(c::integer) from jsonb_path_query(p_old_venue #> array['resources', r.key], '$.**.capacity') c
      ) m (capacity),
      unnest('{hours,exceptions}'::text[]) k (key),
      jsonb_array_elements(r.value -> k.key) with ordinality w (value, index)
    where (w.value ->> 'capacity')::integer > m.capacity
  ));
end
$$;
