create or replace function booking.assign_provider(
  tenant text, token text, id uuid, provider_id uuid default null, version integer default null,
  override boolean default null, idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'assign_provider');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('assign_provider', id, provider_id, version, override)
  );
  v_hold    booking_data.holds;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.require_uncancelled_booking(booking_core.lock_booking(v_caller, id, version));

  perform booking_core.check_provider(tenant, provider_id, v_hold.location);
  if override is not true and booking_core.is_provider_busy(
    v_caller, provider_id, v_hold.starts_at, booking_core.get_hold_end(v_hold), v_hold.id,
    case when booking_core.is_class_seat(v_hold) then v_hold.resources[1] end
  ) then
    perform booking_core.raise_error('provider_busy');
  end if;

  update booking_data.holds h set provider_id = assign_provider.provider_id
  where h.tenant = v_hold.tenant and h.id = v_hold.id;
  return booking_core.store_idempotent_response(v_request, booking_core.record_booking_update(
    v_caller, v_hold, 'booking.assigned', jsonb_build_object('provider_id', provider_id, 'override', override is true)
  ));
end
$$;

comment on function booking.assign_provider is 'POST /bookings/{id}/assign

Assigns the provider who delivers a booking''s service. That provider can then read, check in and finish the booking.

id: The id of the booking.
provider_id: The id of the provider''s API key. Omit it to remove the assignment.
override: If true, accepts a provider who has another booking or class at that time.';
