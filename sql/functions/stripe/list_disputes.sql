create or replace function booking.list_disputes(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns booking.dispute_page
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_disputes');
  v_page_size integer := booking_core.parse_page_size("limit");
  v_after     uuid := booking_core.parse_page_cursor(cursor);
  v_items     booking.dispute[];
begin
  select array(
    select booking_core.serialize_dispute(d)
    from booking_data.disputes d
    where d.tenant = v_caller.tenant and d.id > v_after
    order by d.id
    limit v_page_size + 1
  ) into v_items;

  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_disputes is 'GET /disputes
Lists the tenant''s disputes, oldest first.';
