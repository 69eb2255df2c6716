-- Returns the tenant's stored definition and its revision. Both are null for a new tenant.
create or replace function booking_core.load_venue_file(p_tenant text)
returns booking_data.venue_files
language plpgsql stable
as $$
declare
  v_file booking_data.venue_files;
begin
  select * into v_file from booking_data.venue_files f where f.tenant = p_tenant;
  -- The empty path copies the definition into memory, so that later uses do not detoast it again.
  v_file.definition := v_file.definition #> '{}';
  return v_file;
end
$$;
