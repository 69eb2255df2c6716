create or replace function booking.list_customers(
  tenant text, token text, cursor text default null, "limit" integer default null, search text default null,
  external_id text default null, tier text default null
)
returns booking.customer_page
language plpgsql security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_customers');
  v_page_size integer := booking_core.parse_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_search    text := nullif(btrim(search), '');
  v_items     booking.customer[];
begin
  if v_search is not null and external_id is not null then
    perform booking_core.raise_field_error('search', 'and external_id cannot both be given');
  elsif v_search is not null then
    v_items := array(
      select booking_core.serialize_customer(c)
      from unnest(booking_core.search_customers(tenant, v_search, v_after_id, v_page_size + 1, tier)) c
    );
  else
    select array(
      select booking_core.serialize_customer(c)
      from booking_data.customers c
      where c.tenant = v_caller.tenant and c.id > v_after_id
        and (list_customers.external_id is null or c.external_id = list_customers.external_id)
        and (list_customers.tier is null or c.tier = list_customers.tier)
      order by c.id
      limit v_page_size + 1
    ) into v_items;
  end if;

  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_customers is 'GET /customers

Lists customers, oldest first. With `search`, lists the matching customers, sorted by the text that matched.

search: Text to find in any part of a name or phone number, or at the start of any word of an email address. Letter case, accents, punctuation, spaces, character width and a phone number''s country code are ignored.
external_id: Returns only the customer that has this external id. It cannot be combined with `search`.
tier: Returns only customers in the membership tier with this code.';
