-- Returns the resource p_code if p_caller manages its schedule: a provider who is linked to it, or another API key that
-- covers its own location. Raises not_found or forbidden otherwise.
create or replace function booking_core.find_managed_resource(p_caller booking_core.caller, p_code text)
returns booking_data.resources
language plpgsql stable
as $$
declare
  v_resource booking_data.resources;
begin
  select * into v_resource from booking_data.resources r
  where r.tenant = p_caller.tenant and r.code = p_code and not r.is_class and not r.retired;

  if not found then
    perform booking_core.raise_error('not_found');
  elsif p_caller.role = 'provider'
    and booking_core.get_linked_resource(p_caller.tenant, p_caller.id) is distinct from p_code
  then
    perform booking_core.raise_error('forbidden', 'This key is not linked to this resource.');
  elsif not booking_core.can_access_location(p_caller, v_resource.location) then
    perform booking_core.raise_error('forbidden', 'This key is limited to other locations.');
  end if;

  return v_resource;
end
$$;
