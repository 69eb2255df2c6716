-- Repeats the erasure if a hold or waitlist entry still has the customer's contact. Creating a hold does not lock the
-- customer, so one can commit concurrently with the erasure.
create or replace function booking_core.finish_erasure(p_caller booking_core.caller, p_id uuid)
returns void
language plpgsql
as $$
declare
  v_customer booking_data.customers := booking_core.find_customer(p_caller, p_id);
begin
  if exists (
    select from booking_core.list_customer_holds(v_customer) h where h.contact <> booking_core.get_erased_contact()
  ) or exists (
    select from booking_core.list_customer_waitlist_entries(v_customer) w
    where w.contact <> booking_core.get_erased_contact()
  ) then
    perform booking_core.erase_customer_records(p_caller, p_id);
  end if;
end
$$;
