-- Raises the units of existing claims when their service requires more, as when a court is subdivided. Otherwise the
-- difference would go on sale. The caller must hold the locks of p_resources.
create or replace function booking_core.increase_claim_units(p_tenant text, p_resources text[])
returns void
language plpgsql
as $$
declare
  v_now            timestamptz := booking_core.get_current_time();
  v_resource_codes text[] := '{}'::text[];
  v_claim          record;
begin
  for v_claim in
    select c.owner_id, c.resource, n.units
    from booking_data.resources r
    join booking_data.sites s on s.tenant = p_tenant and r.code = any (s.resources)
    join unnest(s.requirements) n on n.units > 1 and r.code = any (n.resources)
    cross join lateral booking_core.list_overlapping_claims(r, v_now, 'infinity') c
    where r.tenant = p_tenant and r.code = any (p_resources) and c.location = s.location and c.units < n.units
      and s.service = coalesce(
      (booking_core.load_hold(p_tenant, c.owner_id)).service,
      (select k.service from booking_data.classes k where k.tenant = p_tenant and k.id = c.owner_id)
    )
  loop
    update booking_data.claims c set units = v_claim.units
    where c.tenant = p_tenant and c.owner_id = v_claim.owner_id and c.resource = v_claim.resource;
    update booking_data.holds h set units[array_position(h.resources, v_claim.resource)] = v_claim.units
    where h.tenant = p_tenant and h.id = v_claim.owner_id;
    v_resource_codes := v_resource_codes || v_claim.resource;
  end loop;

  -- A new revision attributes any resulting excess over capacity to the venue file, so it is not a violation.
  update booking_data.resources r set revision = r.revision + 1
  where r.tenant = p_tenant and r.code = any (v_resource_codes);
end
$$;
