create or replace function booking.list_waitlist(
  tenant text, token text, "from" timestamptz, "to" timestamptz,
  cursor text default null, "limit" integer default null
)
returns setof booking.waitlist_entry
language plpgsql security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_waitlist');
  v_to        timestamptz := booking_core.check_time_range("from", "to", 100);
  v_entry     booking_data.waitlist_entries;
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_after     timestamptz := "from";
begin
  perform booking_core.expire_overdue_holds(v_caller, array(
    select distinct unnest(w.candidates) from booking_data.waitlist_entries w
    where w.tenant = v_caller.tenant and w.status = 'waiting' and w.starts_at >= "from" and w.starts_at < v_to
      and (v_caller.role <> 'customer' or w.customer_id = v_caller.id)
  ), "from", v_to);

  if cursor is not null then
    select w.starts_at into v_after from booking_data.waitlist_entries w
    where w.tenant = v_caller.tenant and w.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  for v_entry in
    select * from booking_data.waitlist_entries w
    where w.tenant = v_caller.tenant and w.starts_at >= "from" and w.starts_at < v_to
      and w.starts_at >= v_after and (w.starts_at, w.id) > (v_after, v_after_id)
      and case when v_caller.role = 'customer' then w.customer_id = v_caller.id else w.status = 'waiting' end
      and booking_core.can_access_location(v_caller, w.location)
    order by w.starts_at, w.id
    limit v_page_size
  loop
    return next booking_core.serialize_waitlist_entry(v_caller, v_entry);
  end loop;
end
$$;

comment on function booking.list_waitlist is 'GET /waitlist entries

Lists the waitlist entries for start times in [`from`, `to`), by start time and then by position. Staff receive the
waiting entries, and a customer receives their own entries and offers.

from: The start of the range, inclusive.
to: The end of the range, exclusive, at most 100 days after `from`.';
