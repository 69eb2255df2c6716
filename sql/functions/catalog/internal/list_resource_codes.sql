-- Returns the codes of all of the tenant's resources, including retired ones, but not the seats of classes.
create or replace function booking_core.list_resource_codes(p_tenant text)
returns text[]
language plpgsql stable
as $$
begin
  return array(select r.code from booking_data.resources r where r.tenant = p_tenant and not r.is_class);
end
$$;
