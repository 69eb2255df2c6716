-- Returns the ids of the providers who are linked to a resource of p_hold, or of its class, in the order of those
-- resources. The result is derived at each call, so it follows moves and changes of link.
create or replace function booking_core.list_linked_providers(p_hold booking_data.holds)
returns uuid[]
language plpgsql stable set plan_cache_mode = force_generic_plan
as $$
declare
  v_resources text[] := p_hold.resources;
  v_ends_at   timestamptz := booking_core.get_hold_end(p_hold);
begin
  if booking_core.is_class_seat(p_hold) then
    select c.resources into v_resources from booking_data.classes c
    where c.tenant = p_hold.tenant and c.starts_at = p_hold.starts_at and c.seat_resource = p_hold.resources[1];
  end if;

  return array(
    select k.id from booking_data.api_keys k
    where k.tenant = p_hold.tenant and k.resource = any (v_resources) and k.linked_at < v_ends_at
      and (k.locations is null or p_hold.location = any (k.locations))
    order by array_position(v_resources, k.resource collate "default")
  );
end
$$;
