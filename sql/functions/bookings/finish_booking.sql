create or replace function booking.finish_booking(
  tenant text, token text, id uuid, version integer default null, override boolean default null,
  idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'finish_booking');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('finish_booking', id, version, override)
  );
  v_hold    booking_data.holds;
  v_now     timestamptz;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.require_uncancelled_booking(booking_core.lock_booking(v_caller, id, version));
  v_now := booking_core.get_current_time();

  update booking_data.bookings b set finished_at = v_now
  where b.tenant = v_hold.tenant and b.id = v_hold.booking_id and b.finished_at is null;
  if not found then
    return booking_core.store_idempotent_response(v_request, booking_core.serialize_booking(v_caller, v_hold));
  end if;

  if v_hold.starts_at > v_now + interval '12 hours' and override is not true then
    perform booking_core.raise_error(
      'booking_not_started', 'The booking starts in more than 12 hours. Send override to finish it anyway.'
    );
  end if;

  perform booking_core.end_run(v_hold, 'completed', v_now);
  return booking_core.store_idempotent_response(v_request, booking_core.record_booking_update(
    v_caller, v_hold, 'booking.finished', jsonb_build_object('due', booking_core.get_amount_due(v_hold))
  ));
end
$$;

comment on function booking.finish_booking is 'POST /bookings/{id}/finish

Records that the service was delivered, and requests any balance from the customer through `pay_url`. The booking
becomes `completed` when the balance is paid. A repeated call has no further effect.

id: The id of the booking.
override: If true, allows finishing a booking that starts in more than 12 hours.';
