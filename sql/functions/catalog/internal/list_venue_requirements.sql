-- Returns a row for each candidate resource of the requirements of p_services, or of all services if that is null.
-- Number 1 is the main requirement.
create or replace function booking_core.list_venue_requirements(p_venue jsonb, p_services text[])
returns table (service text, number bigint, resource text, units integer, field text)
language sql immutable
as $$
  select s.key, n.number, r.code, (n.requirement -> 'places')::integer,
         'services.' || s.key || case when n.number > 1 then '.also[' || (n.number - 1)::text || ']' else '' end
  from jsonb_each(p_venue -> 'services') s,
    jsonb_array_elements(jsonb_build_array(s.value) || (s.value -> 'also')) with ordinality n (requirement, number),
    jsonb_array_elements_text(n.requirement -> 'resources') r (code)
  where p_services is null or s.key = any (p_services)
$$;
