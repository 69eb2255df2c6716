-- Returns the code of the resource that the API key p_key_id is linked to, or null.
create or replace function booking_core.get_linked_resource(p_tenant text, p_key_id uuid)
returns text
language plpgsql stable
as $$
begin
  return (select k.resource from booking_data.api_keys k where k.tenant = p_tenant and k.id = p_key_id);
end
$$;
