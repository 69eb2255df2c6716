create or replace function booking.list_push_subscriptions(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns setof booking.push_subscription_status
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_push_subscriptions');
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
begin
  return query
  select d.id, d.address, d.disabled_at from booking_data.destinations d
  where d.tenant = v_caller.tenant and d.channel = 'push' and d.key_id = v_caller.id and d.id > v_after_id
  order by d.id
  limit v_page_size;
end
$$;

comment on function booking.list_push_subscriptions is 'GET /push_subscriptions items
Lists the push subscriptions of the caller''s key, oldest first, including disabled ones.';
