-- Changes a class's seat count, and offers added seats to its waitlist. The caller must have locked the seat resource.
create or replace function booking_core.resize_class(
  p_caller booking_core.caller, p_class booking_data.classes, p_seats integer
)
returns booking_data.classes
language plpgsql
as $$
declare
  v_occupied_seats integer := (select c.seats - c.seats_left from booking_core.serialize_class(p_class) c);
  v_class          booking_data.classes;
begin
  if booking_core.check_integer_range(p_seats, 'seats', 1, 1000) < v_occupied_seats then
    perform booking_core.raise_field_error(
      'seats', format('must be at least %s, the number that are booked or held', v_occupied_seats)
    );
  end if;

  update booking_data.resources r set capacity = p_seats
  where r.tenant = p_class.tenant and r.code = p_class.seat_resource;
  update booking_data.claims c set exclusive = false
  where c.tenant = p_class.tenant and c.resource = p_class.seat_resource;
  update booking_data.classes c set version = c.version + 1 where c.tenant = p_class.tenant and c.id = p_class.id
  returning * into strict v_class;

  perform booking_core.store_class_slot(v_class, booking_core.is_class_on_sale(v_class));
  perform booking_core.log_event(p_caller, 'class.resized', v_class.id, jsonb_build_object('seats', p_seats));
  perform booking_core.create_waitlist_offers(
    p_caller, array[v_class.seat_resource], v_class.starts_at, booking_core.get_class_end(v_class)
  );
  return v_class;
end
$$;
