-- Returns the locations where all of a service's requirements can be met. The main resource determines the location, so
-- other_locations applies only to the other requirements.
create or replace function booking_core.list_venue_sites(p_venue jsonb, p_services text[])
returns table (service text, location text, requirements booking_core.resource_requirement[])
language sql immutable
as $$
  select x.service, x.location, array_agg((x.resources, x.units)::booking_core.resource_requirement order by x.number)
  from (
    select n.service, l.code as location, n.number, n.units,
           array_agg(n.resource order by n.resource collate "C") as resources
    from booking_core.list_venue_requirements(p_venue, p_services) n
    join jsonb_each(p_venue -> 'resources') r on r.key = n.resource
    cross join lateral (
      select r.value ->> 'location'
      union
      select jsonb_array_elements_text(r.value -> 'other_locations') where n.number > 1
    ) l (code)
    group by n.service, l.code, n.number, n.units
  ) x
  group by x.service, x.location
  having count(*) = 1 + jsonb_array_length(p_venue #> array['services', x.service, 'also'])
$$;
