-- Lists p_customer's holds, including those with no customer_id whose contact has the customer's email.
create or replace function booking_core.list_customer_holds(p_customer booking_data.customers)
returns setof booking_data.holds
language sql stable
as $$
  select * from booking_data.holds h where h.tenant = p_customer.tenant and h.customer_id = p_customer.id
  union all
  select h.*
  from unnest(booking_core.list_hold_ids_by_email(p_customer.tenant, p_customer.email)) i (id),
    booking_core.load_hold(p_customer.tenant, i.id) h
  where h.customer_id is null
$$;
