create or replace function booking.list_keys(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns booking.key_page
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_keys');
  v_page_size integer := booking_core.parse_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_items     booking.key[];
begin
  select array(
    select booking_core.serialize_api_key(k)
    from booking_data.api_keys k
    where k.tenant = v_caller.tenant and k.id > v_after_id
    order by k.id
    limit v_page_size + 1
  ) into v_items;

  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_keys is 'GET /keys

Lists the tenant''s API keys, oldest first, without their secrets.';
