-- Returns the codes of the resources on which a hold can become invalid because a service changes: it gains a quota,
-- becomes or stops being a class, changes currency, or uses the resource differently. A change of price or policy
-- affects no resource, because a concurrent hold with the old terms is equivalent to one that was created before the
-- change.
create or replace function booking_core.get_affected_resources(
  p_old_venue jsonb, p_new_venue jsonb, p_reassigned_services text[], p_affected_services text[]
)
returns text[]
language plpgsql stable
as $$
declare
  v_codes    text[] := '{}'::text[];
  v_services text[] := array(
    select s from unnest(p_affected_services) s
    where p_old_venue #> '{tenant,currency}' <> p_new_venue #> '{tenant,currency}'
      or booking_core.has_quotas(p_new_venue, s) and not booking_core.has_quotas(p_old_venue, s)
      or (p_old_venue #> array['services', s] ? 'seats') <> (p_new_venue #> array['services', s] ? 'seats')
  );
begin
  if v_services <> '{}' then
    v_codes := array(select n.resource from booking_core.list_venue_requirements(p_old_venue, v_services) n);
  end if;

  -- An assignment that is in both venues is counted twice.
  if p_reassigned_services <> '{}' then
    v_codes := v_codes || array(
      select r.code
      from (values (p_old_venue), (p_new_venue)) v (venue),
        booking_core.list_venue_sites(v.venue, p_reassigned_services) s,
        unnest(s.requirements) n, unnest(n.resources) r (code)
      group by s.service, s.location, r.code, n.units
      having count(*) = 1
    );
  end if;

  return v_codes;
end
$$;
