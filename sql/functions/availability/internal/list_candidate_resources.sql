-- Returns the code of every resource that could be assigned to p_resource_request.
create or replace function booking_core.list_candidate_resources(p_resource_request booking_core.resource_request)
returns text[]
language plpgsql immutable
as $$
declare
  v_site  booking_data.sites;
  v_codes text[] := '{}'::text[];
begin
  foreach v_site in array p_resource_request.sites loop
    v_codes := v_codes || v_site.resources;
  end loop;

  return v_codes;
end
$$;
