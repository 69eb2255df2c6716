create or replace function booking.set_booking_reference(
  tenant text, token text, id uuid, external_id text default null, metadata jsonb default null,
  version integer default null, idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'set_booking_reference');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('set_booking_reference', id, external_id, metadata, version)
  );
  v_hold    booking_data.holds;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.lock_booking(v_caller, id, version);
  perform booking_core.check_reference(external_id, metadata);
  update booking_data.holds h
  set external_id = nullif(coalesce(set_booking_reference.external_id, h.external_id), ''),
      metadata = nullif(coalesce(set_booking_reference.metadata, h.metadata), '{}')
  where h.tenant = v_hold.tenant and h.id = v_hold.id;
  return booking_core.store_idempotent_response(
    v_request, booking_core.record_booking_update(v_caller, v_hold, 'booking.annotated')
  );
end
$$;

comment on function booking.set_booking_reference is 'POST /bookings/{id}/reference

Links a booking to a record in another system. `external_id` is visible to every caller who can read the booking.
`metadata` is visible only to staff and in the customer''s data export.

id: The id of the booking.
external_id: The booking''s identifier in the other system. An empty string removes it.
metadata: A JSON object of up to 4,000 bytes that replaces the stored one. An empty object removes it.';
