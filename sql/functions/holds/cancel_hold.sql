create or replace function booking.cancel_hold(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.hold
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'cancel_hold');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('cancel_hold', id)
  );
  v_hold    booking_data.holds;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.hold, v_request.response::json);
  end if;

  v_hold := booking_core.require_standalone_hold(booking_core.lock_hold(v_caller, id));

  if v_hold.status = 'booked' then
    perform booking_core.raise_error('hold_already_booked', null, jsonb_build_object('booking_id', v_hold.booking_id));
  end if;

  -- An expired hold is cancelled too, so that a late payment cannot book a time that the customer cancelled.
  if v_hold.status <> 'cancelled' then
    v_hold := booking_core.release_hold(v_caller, v_hold, 'cancelled');
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.serialize_hold(v_hold));
end
$$;

comment on function booking.cancel_hold is 'POST /holds/{id}/cancel

Cancels a hold, puts its time back on sale and closes its Checkout Session. A payment that arrives afterwards is
refunded. A repeated call has no further effect.

id: The id of the hold.';
