-- The only function that creates claims. p_assignment must come from check_capacity_and_lock_resources.
create or replace function booking_core.insert_claims(
  p_assignment booking_core.resource_assignment, p_owner_id uuid, p_footprint booking_core.footprint,
  p_starts_at timestamptz, p_expires_at timestamptz
)
returns void
language plpgsql
as $$
declare
  v_claim_start timestamptz := booking_core.get_claim_start(p_footprint, p_starts_at);
  v_claim_end   timestamptz := booking_core.get_claim_end(p_footprint, p_starts_at);
  v_resource    booking_data.resources;
  v_units       integer;
begin
  -- The exclusion constraint does not consider expires_at, so delete the overlapping expired claims first.
  if p_assignment.expired_owner_ids is not null then
    delete from booking_data.claims c
    where c.tenant = (p_assignment.locked[1]).tenant and c.owner_id = any (p_assignment.expired_owner_ids)
      and array[c.resource] <@ p_assignment.resources;
  end if;

  foreach v_resource in array p_assignment.locked loop
    v_units := p_assignment.units[array_position(p_assignment.resources, v_resource.code)];
    insert into booking_data.claims (
      tenant, owner_id, resource, location, units, starts_at, ends_at, used_from, used_until, expires_at, exclusive,
      revision
    )
    values (
      v_resource.tenant, p_owner_id, v_resource.code, (p_assignment.site).location, v_units, v_claim_start, v_claim_end,
      p_starts_at, p_starts_at + booking_core.minutes_to_interval(p_footprint.minutes), p_expires_at,
      v_units = v_resource.capacity, v_resource.revision
    );

    perform booking_core.notify_resource_change(v_resource, 'taken', v_claim_start, v_claim_end);
  end loop;
end
$$;
