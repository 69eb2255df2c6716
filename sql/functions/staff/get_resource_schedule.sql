create or replace function booking.get_resource_schedule(tenant text, token text, code text)
returns booking.resource_schedule
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_resource_schedule');
begin
  return booking_core.read_resource_schedule(booking_core.find_managed_resource(v_caller, code));
end
$$;

comment on function booking.get_resource_schedule is 'GET /resources/{code}/schedule

Returns a resource''s hours, exceptions and closures from the venue''s definition. A provider can use only their own
resource.

code: The code of the resource.';
