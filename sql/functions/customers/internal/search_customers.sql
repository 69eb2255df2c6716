-- Returns customers in the order of their first matching term; none if p_search is only punctuation. Under row-level
-- security LIKE and trigrams cannot use an index, but a range of terms can.
create or replace function booking_core.search_customers(
  p_tenant text, p_search text, p_after_id uuid, p_limit integer, p_tier text
)
returns booking_data.customers[]
language plpgsql stable
as $$
declare
  v_prefix     text := nullif(booking_core.normalize_phone_number(p_search), '');
  v_end_term   text := v_prefix || chr(1114111);
  v_start_term text := coalesce((
    select min(t.term) filter (where starts_with(t.term, v_prefix)) from booking_data.search_terms t
    where t.tenant = p_tenant and t.customer_id = p_after_id
  ), v_prefix);
begin
  return array(
    select (select c from booking_data.customers c where c.tenant = p_tenant and c.id = t.customer_id)
    from booking_data.search_terms t
    where t.tenant = p_tenant and (t.term, t.customer_id) > (v_start_term, p_after_id)
      and t.term >= v_start_term and t.term < v_end_term
      and t.term = (
        select min(o.term) filter (where starts_with(o.term, v_prefix)) from booking_data.search_terms o
        where o.tenant = p_tenant and o.customer_id = t.customer_id
      )
      and (p_tier is null or p_tier = (
        select c.tier from booking_data.customers c where c.tenant = p_tenant and c.id = t.customer_id
      ))
    order by t.term, t.customer_id
    limit p_limit
  );
end
$$;
