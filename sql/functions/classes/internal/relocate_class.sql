-- Changes a class's resources or start, and keeps its booked seats. The caller must have locked the seat resource and
-- the resources of the class's site.
create or replace function booking_core.relocate_class(
  p_caller booking_core.caller, p_class booking_data.classes, p_resources text[], p_starts_at timestamptz,
  p_override boolean
)
returns booking_data.classes
language plpgsql
as $$
declare
  v_service          booking_data.services := booking_core.load_service(p_class.tenant, p_class.service);
  v_resource_request booking_core.resource_request := booking_core.build_planning_request(
    p_caller, v_service, p_resources, p_class.location, null, p_override
  );
  v_assignment       booking_core.resource_assignment;
  v_class            booking_data.classes;
  v_booking_id       uuid;
  v_override_id      uuid := case when p_override then booking_core.generate_id() end;
begin
  if p_starts_at <> p_class.starts_at then
    if p_class.starts_at <= booking_core.get_current_time() then
      perform booking_core.raise_error('booking_over', 'The class has started.');
    end if;
    perform booking_core.check_timing(
      v_resource_request, v_service, null, booking_core.check_start_limit(p_starts_at, 'starts_at')
    );
    perform booking_core.lock_holds(p_class.tenant, booking_core.list_seat_hold_ids(p_class));
  end if;

  v_resource_request.excluded_owner_id := p_class.id;
  v_resource_request.footprint.minutes := p_class.minutes;
  v_assignment := booking_core.check_capacity_and_lock_resources(p_caller, v_resource_request, p_starts_at);
  perform booking_core.release_claims(p_class.tenant, p_class.id);
  perform booking_core.insert_claims(v_assignment, p_class.id, v_resource_request.footprint, p_starts_at, 'infinity');
  update booking_data.classes c
  set resources = v_assignment.resources, starts_at = p_starts_at, version = c.version + 1, override_id = v_override_id
  where c.tenant = p_class.tenant and c.id = p_class.id
  returning * into strict v_class;
  perform booking_core.log_event(
    p_caller, 'class.moved', p_class.id,
    jsonb_build_object('resources', v_class.resources, 'to', p_starts_at, 'override', p_override is true)
  );
  -- An entry that required the class's previous resources follows the class to its new ones.
  update booking_data.waitlist_entries w set resources = v_class.resources
  where w.tenant = p_class.tenant and w.status = 'waiting' and w.starts_at = p_class.starts_at
    and w.candidates = array[p_class.seat_resource] and not w.resources <@ v_class.resources;
  if p_starts_at <> p_class.starts_at then
    perform booking_core.reschedule_seats(p_caller, p_class, v_class, v_resource_request.scope);
  end if;
  perform booking_core.store_class_slot(v_class, true);
  perform booking_core.create_waitlist_offers(
    p_caller, array[v_class.seat_resource], p_starts_at, booking_core.get_class_end(v_class)
  );

  -- Logs booking.moved for each booked seat, which updates the customer's mail and calendars.
  for v_booking_id in
    update booking_data.bookings b set version = b.version + 1, sequence = b.sequence + 1
    where b.tenant = p_class.tenant and b.hold_id = any (booking_core.list_seat_hold_ids(p_class))
      and (v_class.resources, v_class.starts_at) <> (p_class.resources, p_class.starts_at)
      and b.status <> 'cancelled' and (b.finished_at is null or v_class.starts_at <> p_class.starts_at)
    returning b.id
  loop
    perform booking_core.log_event(p_caller, 'booking.moved', v_booking_id, jsonb_build_object(
      'from', p_class.starts_at, 'to', p_starts_at, 'resources', v_class.resources, 'class_id', p_class.id
    ));
  end loop;
  perform booking_core.offer_class_time(p_caller, p_class);
  return v_class;
end
$$;
