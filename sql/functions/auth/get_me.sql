create or replace function booking.get_me(tenant text, token text)
returns booking.identity
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_me');
  v_name   text := case
    when v_caller.role = 'customer' then (booking_core.find_customer(v_caller, v_caller.id)).name
    else (select k.name from booking_data.api_keys k where k.tenant = v_caller.tenant and k.id = v_caller.id)
  end;
begin
  return (
    v_caller.role, v_caller.id, v_name, v_caller.locations,
    booking_core.get_linked_resource(v_caller.tenant, v_caller.id)
  );
end
$$;

comment on function booking.get_me is 'GET /me

Returns the role, id, name, locations and linked resource of the API key or customer that the credential identifies.';
