create or replace function booking.list_providers(
  tenant text, token text, location text, cursor text default null, "limit" integer default null
)
returns setof booking.provider
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller     booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_providers');
  v_location   text := (booking_core.find_location(v_caller, location)).code;
  v_page_size  integer := booking_core.parse_optional_page_size("limit");
  v_after_id   uuid := booking_core.parse_page_cursor(cursor);
  v_after_name text;
begin
  if cursor is not null then
    select k.name into v_after_name from booking_data.api_keys k where k.tenant = v_caller.tenant and k.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  return query
  select k.id, k.name from booking_data.api_keys k
  where k.tenant = v_caller.tenant and k.role = 'provider' and k.revoked_at is null
    and (k.locations is null or v_location = any (k.locations))
    and (v_after_name is null or (k.name, k.id) > (v_after_name, v_after_id))
  order by k.name, k.id
  limit v_page_size;
end
$$;

comment on function booking.list_providers is 'GET /providers providers

Lists the providers who can be assigned to bookings at a location.

location: The code of the location.';
