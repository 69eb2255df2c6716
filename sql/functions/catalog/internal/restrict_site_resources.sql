-- Returns p_site with each of p_resources as the only candidate of the requirement that lists it.
create or replace function booking_core.restrict_site_resources(p_site booking_data.sites, p_resources text[])
returns booking_data.sites
language plpgsql stable
as $$
declare
  v_site         booking_data.sites := p_site;
  v_requirements booking_core.resource_requirement[] := '{}'::booking_core.resource_requirement[];
  v_requirement  booking_core.resource_requirement;
  v_code         text;
begin
  v_site.resources := '{}'::text[];
  foreach v_requirement in array p_site.requirements loop
    foreach v_code in array p_resources loop
      if v_code = any (v_requirement.resources) then
        v_requirement.resources := array[v_code];
      end if;
    end loop;
    v_requirements := v_requirements || v_requirement;
    v_site.resources := v_site.resources || v_requirement.resources;
  end loop;

  if not v_site.resources @> p_resources then
    perform booking_core.raise_field_error(
      'also', 'names two resources that are alternatives for the same requirement'
    );
  end if;

  v_site.requirements := v_requirements;
  return v_site;
end
$$;
