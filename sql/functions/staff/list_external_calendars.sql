create or replace function booking.list_external_calendars(tenant text, token text, code text)
returns setof booking.external_calendar
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_external_calendars');
  v_resource booking_data.resources := booking_core.find_managed_resource(v_caller, code);
begin
  return query
  select (booking_core.serialize_external_calendar(c)).*
  from booking_data.external_calendars c
  where c.tenant = v_caller.tenant and c.resource = v_resource.code
  order by c.id;
end
$$;

comment on function booking.list_external_calendars is 'GET /resources/{code}/external_calendars calendars

Lists the external calendars of a resource, oldest first. A provider can use only their own resource.

code: The code of the resource.';
