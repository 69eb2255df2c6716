create or replace function booking_core.list_customer_waitlist_entries(p_customer booking_data.customers)
returns setof booking_data.waitlist_entries
language sql stable
as $$
  select * from booking_data.waitlist_entries w
  where w.tenant = p_customer.tenant and coalesce(w.customer_id = p_customer.id, (w.contact).email = p_customer.email)
$$;
