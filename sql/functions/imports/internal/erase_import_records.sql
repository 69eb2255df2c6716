-- Leaves only the keys of a customer's imported rows, and adds the keys of the customer's own identity, so that an
-- import skips them. The keys are keyed hashes, and nothing links them to the customer afterwards.
create or replace function booking_core.erase_import_records(
  p_caller booking_core.caller, p_customer booking_data.customers
)
returns void
language plpgsql
as $$
declare
  v_key bytea;
begin
  update booking_data.imported_rows r
  set customer_id = null, content = null, group_key = null, import_id = null, line = null
  where r.tenant = p_customer.tenant and r.customer_id = p_customer.id;

  -- A name alone is not added, because it would exclude every namesake.
  for v_key in
    select booking_core.hash_customer_identity(p_caller, (p_customer.name, p_customer.email, null))
    where p_customer.email is not null
    union all
    select booking_core.hash_customer_identity(p_caller, (p_customer.name, null, p_customer.phone))
    where p_customer.phone is not null
  loop
    insert into booking_data.imported_rows (tenant, key) values (p_customer.tenant, v_key) on conflict do nothing;
  end loop;
end
$$;
