create or replace function booking.list_classes(
  tenant text, token text, "from" timestamptz, "to" timestamptz, service text default null, location text default null,
  cursor text default null, "limit" integer default null
)
returns setof booking.class
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_classes');
  v_to        timestamptz := booking_core.check_time_range("from", "to", 100);
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_after     timestamptz := "from";
begin
  if (v_caller.settings).has_waitlist then
    perform booking_core.expire_overdue_holds(v_caller, array(
      select c.seat_resource from booking_data.classes c
      where c.tenant = v_caller.tenant and c.starts_at >= "from" and c.starts_at < v_to
    ), "from", v_to);
  end if;

  if cursor is not null then
    select c.starts_at into v_after from booking_data.classes c where c.tenant = v_caller.tenant and c.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  return query
  select s.*
  from (
    select c as class from booking_data.classes c
    where c.tenant = v_caller.tenant and c.starts_at >= "from" and c.starts_at < v_to
      and c.starts_at >= v_after and (c.starts_at, c.id) > (v_after, v_after_id)
      and (list_classes.service is null or c.service = list_classes.service)
      and (list_classes.location is null or c.location = list_classes.location)
    order by c.starts_at, c.id
    limit v_page_size
  ) c, booking_core.serialize_class(c.class) s
  order by s.starts_at, s.id;
end
$$;

comment on function booking.list_classes is 'GET /classes classes

Lists the classes that start in [`from`, `to`), including full and cancelled ones. It ignores the credential.

from: The start of the range, inclusive.
to: The end of the range, exclusive, at most 100 days after `from`.
service: Returns only classes of the service with this code.
location: Returns only classes at the location with this code.';
