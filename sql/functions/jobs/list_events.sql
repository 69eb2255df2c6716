create or replace function booking.list_events(
  tenant text, token text, after text default null, "limit" integer default null
)
returns booking.event_page
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller         booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_events');
  v_page_size      integer := booking_core.parse_page_size("limit");
  v_after_position bigint := booking_core.parse_feed_cursor(after);
  v_items          booking.event[];
begin
  if v_caller.role <> 'reporter' then
    perform booking_core.publish_events(v_caller);
  end if;

  v_items := booking_core.read_event_feed(v_caller.tenant, v_after_position, v_page_size);
  return (v_items, (v_after_position + cardinality(v_items))::text);
end
$$;

comment on function booking.list_events is 'GET /events

Lists the tenant''s events. Each event appears once, at a position that never changes. An event whose transaction
commits late gets a later position, so a client that follows `next` misses none. A `reporter` receives only the
events that the worker or another caller has given a position.

after: The `next` value from the previous response, which is the position of its last event. By default, the list starts at the first event.';
