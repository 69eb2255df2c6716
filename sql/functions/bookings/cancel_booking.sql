create or replace function booking.cancel_booking(
  tenant text, token text, id uuid, refund text default null, version integer default null,
  initiated_by text default null, idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'cancel_booking');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('cancel_booking', id, refund, version, initiated_by)
  );
  v_hold    booking_data.holds;
  v_booking booking.booking;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.lock_booking(v_caller, id, version);

  perform booking_core.process_cancellation_request(
    v_caller, v_hold, refund, booking_core.parse_initiator(v_caller, initiated_by, 'customer')
  );
  v_booking := booking_core.serialize_booking(v_caller, v_hold);

  perform booking_core.check_preview(
    v_caller, row('cancel_booking', id, refund, coalesce(initiated_by, 'customer')),
    booking_core.get_booking_amounts(v_booking)
  );
  return booking_core.store_idempotent_response(v_request, v_booking);
end
$$;

comment on function booking.cancel_booking is 'POST /bookings/{id}/cancel

Cancels a booking, frees its time and closes its open Checkout Sessions. Refunds are sent to Stripe after the
transaction commits. Customers can cancel only before the booking starts. A repeated call has no further effect.

id: The id of the booking.
refund: Overrides the cancellation policy that was fixed at purchase. Staff can pass `none`, and only an owner can pass `deposit` or `all`.
initiated_by: The party that cancels: `customer` (the default) or, for staff only, `venue`. With `venue`, everything is refunded, as money if the caller is an owner and otherwise as credit.';
