create or replace function booking_core.cancel_unpaid_seats(p_caller booking_core.caller, p_class booking_data.classes)
returns void
language plpgsql
as $$
declare
  v_id uuid;
begin
  foreach v_id in array booking_core.list_seat_hold_ids(p_class) loop
    perform booking_core.cancel_unpaid_order(p_caller, booking_core.load_hold(p_class.tenant, v_id));
  end loop;
end
$$;
