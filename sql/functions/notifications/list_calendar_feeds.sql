create or replace function booking.list_calendar_feeds(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns booking.calendar_feed_page
language plpgsql security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_calendar_feeds');
  v_page_size integer := booking_core.parse_page_size("limit");
  v_after     uuid := booking_core.parse_page_cursor(cursor);
  v_items     booking.calendar_feed[] := array(
    select f from booking_core.list_visible_calendar_feeds(v_caller) f where f.id > v_after
    order by f.id limit v_page_size + 1
  );
begin
  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_calendar_feeds is 'GET /calendar_feeds
Lists the caller''s calendar feeds, oldest first and without their URLs. An owner gets every feed of the tenant.';
