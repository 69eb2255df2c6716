-- Returns an assignment at the first site where every requirement has a resource with enough free capacity. If there is
-- none, its resources are null, and its site is the first full site, or null if p_starts_at is not on sale. It takes no
-- lock.
create or replace function booking_core.find_available_resources(
  p_resource_request booking_core.resource_request, p_starts_at timestamptz
)
returns booking_core.resource_assignment
language plpgsql
as $$
declare
  v_site             booking_data.sites;
  v_requirement      booking_core.resource_requirement;
  v_code             text;
  v_capacity         booking_core.free_capacity;
  v_assignment       booking_core.resource_assignment;
  v_empty_assignment booking_core.resource_assignment;
  v_is_on_sale       boolean;
begin
  <<sites>>
  foreach v_site in array p_resource_request.sites loop
    v_assignment := (v_site, '{}'::text[], '{}'::integer[], 0::bigint, null::uuid[], null::booking_data.resources[]);

    <<requirements>>
    foreach v_requirement in array v_site.requirements loop
      v_is_on_sale := false;
      foreach v_code in array v_requirement.resources loop
        v_capacity := booking_core.get_free_capacity(p_resource_request, v_code, v_site.location, p_starts_at);
        if v_capacity.free >= v_requirement.units then
          v_assignment.resources := v_assignment.resources || v_code;
          v_assignment.units := v_assignment.units || v_requirement.units;
          v_assignment.lock_count := v_assignment.lock_count + v_capacity.lock_count;
          v_assignment.expired_owner_ids := v_assignment.expired_owner_ids || v_capacity.expired_owner_ids;
          continue requirements;
        end if;
        v_is_on_sale := v_is_on_sale or v_capacity.free is not null;
      end loop;
      continue sites when not v_is_on_sale;
    end loop;

    if cardinality(v_assignment.resources) = cardinality(v_site.requirements) then
      return v_assignment;
    end if;
    v_empty_assignment.site := coalesce(v_empty_assignment.site, v_site);
  end loop;

  return v_empty_assignment;
end
$$;
