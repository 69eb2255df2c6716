-- Cancels the unpaid holds that are in closed time or on a removed resource, and stops the sale of seats in such
-- classes. Bookings are unchanged. Locks and considers only p_resources.
create or replace function booking_core.stop_closed_sales(p_caller booking_core.caller, p_resources text[])
returns void
language plpgsql
as $$
declare
  v_hold_ids uuid[];
begin
  perform booking_core.lock_resources(p_caller.tenant, p_resources);
  v_hold_ids := array(
    select s.id from booking_core.list_conflicting_bookings(p_caller.tenant, p_resources, null) s
    where s.kind = 'hold' and s.reason in ('closed', 'resource_removed')
  );
  perform booking_core.lock_holds(p_caller.tenant, v_hold_ids);
  perform booking_core.cancel_unpaid_order(p_caller, booking_core.load_hold(p_caller.tenant, id))
  from unnest(v_hold_ids) id;
  perform booking_core.update_class_sales(p_caller, p_resources, booking_core.get_current_time(), 'infinity');
end
$$;
