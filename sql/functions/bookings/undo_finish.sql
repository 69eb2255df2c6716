create or replace function booking.undo_finish(
  tenant text, token text, id uuid, version integer default null, idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'undo_finish');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('undo_finish', id, version)
  );
  v_hold    booking_data.holds;
  v_booking booking_data.bookings;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.require_uncancelled_booking(booking_core.lock_booking(v_caller, id, version));
  v_booking := booking_core.load_booking(v_hold);
  if v_booking.finished_at is null then
    return booking_core.store_idempotent_response(v_request, booking_core.serialize_booking(v_caller, v_hold));
  end if;

  -- A run that reached its end time before finish_booking keeps its outcome.
  update booking_data.runs r set status = 'scheduled', ended_at = null, next_step_at = r.starts_at
  where r.tenant = v_booking.tenant and r.booking_id = v_booking.id and r.ended_at = v_booking.finished_at
    and r.starts_at = v_hold.starts_at;

  -- The booking's class may have moved since finish_booking.
  if (
    select r.starts_at from booking_data.runs r
    where r.tenant = v_booking.tenant and r.booking_id = v_booking.id order by r.id desc limit 1
  ) <> v_hold.starts_at then
    perform booking_core.start_run(v_hold);
  end if;

  update booking_data.bookings b set status = 'confirmed', finished_at = null
  where b.tenant = v_booking.tenant and b.id = v_booking.id;

  return booking_core.store_idempotent_response(
    v_request, booking_core.record_booking_update(v_caller, v_hold, 'booking.finish_undone')
  );
end
$$;

comment on function booking.undo_finish is 'POST /bookings/{id}/finish/undo

Reverts `finish_booking`, so that the booking can be moved or cancelled again. A repeated call has no further effect.

id: The id of the booking.';
