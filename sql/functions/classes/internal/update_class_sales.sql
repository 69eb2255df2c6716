-- Call this after the hours or closures of p_resources change in [p_from, p_to). It takes each closed class off sale
-- and puts each open class on sale. Bookings and waitlist entries are kept.
create or replace function booking_core.update_class_sales(
  p_caller booking_core.caller, p_resources text[], p_from timestamptz, p_to timestamptz
)
returns void
language plpgsql
as $$
declare
  v_since   timestamptz := greatest(p_from, booking_core.get_current_time()) - interval '24 hours';
  v_class   booking_data.classes;
  v_is_open boolean;
begin
  for v_class in
    select * from booking_data.classes c
    where c.tenant = p_caller.tenant and c.starts_at > v_since and c.starts_at < p_to and c.status = 'scheduled'
      and c.resources && p_resources
    order by c.seat_resource
  loop
    v_is_open := booking_core.is_class_open(v_class);
    continue when v_is_open = booking_core.is_class_on_sale(v_class);

    perform booking_core.store_class_slot(v_class, v_is_open);
    if v_is_open then
      perform booking_core.serve_waitlist(
        p_caller, array[v_class.seat_resource], v_class.starts_at, booking_core.get_class_end(v_class)
      );
    else
      perform booking_core.cancel_unpaid_seats(p_caller, v_class);
    end if;
  end loop;
end
$$;
