create or replace function booking.remove_external_calendar(
  tenant text, token text, id uuid, idempotency_key text default null
)
returns booking.external_calendar
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'remove_external_calendar');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('remove_external_calendar', id)
  );
  v_calendar booking_data.external_calendars;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.external_calendar, v_request.response::json);
  end if;

  select * into v_calendar from booking_data.external_calendars c
  where c.tenant = v_caller.tenant and c.id = remove_external_calendar.id for update;
  perform booking_core.find_managed_resource(v_caller, v_calendar.resource);

  perform booking_core.delete_external_calendar(v_caller, v_calendar);
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_external_calendar(v_calendar));
end
$$;

comment on function booking.remove_external_calendar is 'POST /external_calendars/{id}/remove

Deletes an external calendar and its address, and puts its busy times on sale again.

id: The id of the external calendar.';
