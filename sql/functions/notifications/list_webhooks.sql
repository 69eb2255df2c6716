create or replace function booking.list_webhooks(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns setof booking.webhook
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_webhooks');
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
begin
  return query
  select w.* from booking_data.destinations d, booking_core.serialize_webhook(v_caller, d) w
  where d.tenant = v_caller.tenant and d.channel = 'webhook' and d.id > v_after_id
  order by d.id
  limit v_page_size;
end
$$;

comment on function booking.list_webhooks is 'GET /webhooks items
Lists the tenant''s webhooks, oldest first, without their secrets.';
