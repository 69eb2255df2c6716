-- Moves a class's booked seats and waitlist entries to its new start, at unchanged prices, and leaves the class off
-- sale. Unpaid holds are cancelled, because their Checkout Sessions name the old time. The caller must hold the locks
-- of the seats' holds.
create or replace function booking_core.reschedule_seats(
  p_caller booking_core.caller, p_old booking_data.classes, p_new booking_data.classes, p_scope text
)
returns void
language plpgsql
as $$
declare
  v_ends_at    timestamptz := booking_core.get_class_end(p_new);
  v_time_zone  text := booking_core.get_location_time_zone(p_old.tenant, p_old.location);
  v_seat       booking_data.holds;
  v_moved_seat booking_data.holds;
begin
  perform booking_core.store_class_slot(p_old, false);
  perform booking_core.cancel_unpaid_seats(p_caller, p_old);

  update booking_data.claims c
  set starts_at = p_new.starts_at, ends_at = v_ends_at, used_from = p_new.starts_at, used_until = v_ends_at
  where c.tenant = p_old.tenant and c.resource = p_old.seat_resource;

  update booking_data.waitlist_entries w set starts_at = p_new.starts_at, ends_at = v_ends_at
  where w.tenant = p_old.tenant and w.status = 'waiting' and w.starts_at = p_old.starts_at
    and w.candidates = array[p_old.seat_resource];
  perform booking_core.remove_waitlist_candidate(p_old.tenant, p_old.seat_resource, p_old.starts_at);

  for v_seat in
    select h.* from unnest(booking_core.list_seat_hold_ids(p_old)) i (id), booking_core.load_hold(p_old.tenant, i.id) h
  loop
    v_moved_seat := booking_core.calculate_price_bases(v_seat, 'venue');
    update booking_data.holds h
    set starts_at = p_new.starts_at, scope = p_scope, price_basis = v_moved_seat.price_basis,
        venue_basis = v_moved_seat.venue_basis
    where h.tenant = v_seat.tenant and h.id = v_seat.id
    returning * into strict v_moved_seat;
    update booking_data.bookings b set hold_starts_at = p_new.starts_at
    where b.tenant = v_seat.tenant and b.id = v_seat.booking_id;
    perform booking_core.check_quotas(v_moved_seat, v_time_zone);

    if (booking_core.load_booking(v_seat)).finished_at is null then
      perform booking_core.record_start_change(p_caller, v_seat, p_new.starts_at, 'venue');
      perform booking_core.move_run(v_seat, v_moved_seat);
    end if;
  end loop;
end
$$;
