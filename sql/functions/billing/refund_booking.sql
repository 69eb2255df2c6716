create or replace function booking.refund_booking(
  tenant text, token text, id uuid, amount bigint, as_credit boolean default false, version integer default null,
  idempotency_key text default null
)
returns booking.booking
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller       booking_core.caller := booking_core.authorize_operation(tenant, token, 'refund_booking');
  v_request      booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('refund_booking', id, amount, as_credit, version)
  );
  v_hold         booking_data.holds;
  v_watermark_id uuid;
  v_net_paid     bigint;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.booking, v_request.response::json);
  end if;

  v_hold := booking_core.lock_booking(v_caller, id, version);
  v_watermark_id := booking_core.generate_id();
  v_net_paid := (booking_core.get_payment_totals(tenant, v_hold.id)).net_paid;

  perform booking_core.refund_hold_payments(
    v_caller, v_hold.id, booking_core.check_amount(amount, (v_hold.price).currency, v_net_paid), 'goodwill',
    p_money_limit => case when as_credit then 0 end
  );
  perform booking_core.reject_blocked_refunds(tenant, v_hold.id, v_watermark_id);

  -- A series shares one payment, part of which may have been refunded in the Stripe Dashboard.
  if (booking_core.get_payment_totals(tenant, v_hold.id)).net_paid <> v_net_paid - amount then
    perform booking_core.raise_field_error('amount', 'exceeds the refundable amount of the payment');
  end if;

  perform booking_core.reject_duplicate_request(v_caller, v_request);
  return booking_core.store_idempotent_response(
    v_request,
    booking_core.record_booking_update(v_caller, v_hold, 'booking.refunded', jsonb_build_object('amount', amount))
  );
end
$$;

comment on function booking.refund_booking is 'POST /bookings/{id}/refunds 201

Refunds an amount of a booking''s payments, latest payment first. The booking is not cancelled, and its amount due
does not increase.

id: The id of the booking.
amount: The amount to refund, in minor units.
as_credit: If true, the refund is issued as credit instead of money.';
