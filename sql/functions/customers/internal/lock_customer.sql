-- Locks the customer's row, which serializes changes to the customer and to their credit.
create or replace function booking_core.lock_customer(p_tenant text, p_id uuid)
returns void
language plpgsql
as $$
begin
  update booking_data.customers c set lock_count = c.lock_count + 1 where c.tenant = p_tenant and c.id = p_id;
end
$$;
