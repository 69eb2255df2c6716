create or replace function booking.list_closures(
  tenant text, token text, location text, cursor text default null, "limit" integer default null
)
returns setof booking.closure
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_closures');
  v_location  booking_data.locations := booking_core.find_location(v_caller, location);
  v_now       timestamp := booking_core.get_current_time() at time zone 'UTC';
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_after     timestamp := timestamp '-infinity';
begin
  if cursor is not null then
    select c.starts into v_after from booking_data.closures c where c.tenant = v_caller.tenant and c.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  return query
  select p.*
  from (
    select distinct c.starts, c.id
    from booking_data.resources r
    join booking_data.closures c on c.tenant = r.tenant and c.resource = r.code
    where r.tenant = v_caller.tenant and not r.is_class and v_location.code = any (r.location || r.other_locations)
      and c.at_desk and c.ends > v_now and (c.starts, c.id) > (v_after, v_after_id)
    order by c.starts, c.id
    limit v_page_size
  ) c, booking_core.serialize_closure(v_caller.tenant, c.id) p
  order by c.starts, c.id;
end
$$;

comment on function booking.list_closures is 'GET /closures closures
Lists the closures that close_resources created and that have not ended, in order of start time.
location: The code of the location.';
