create or replace function booking.hand_back_refund(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.refund
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'hand_back_refund');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('hand_back_refund', id)
  );
  v_refund  booking_data.refunds;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.refund, v_request.response::json);
  end if;

  v_refund := booking_core.lock_refund(v_caller, id);

  -- A repeated call raises an error, so that a second staff member does not pay out the same refund.
  if v_refund.method <> 'desk' or v_refund.status <> 'requested' then
    perform booking_core.raise_error(
      'refund_not_open', 'id must identify a requested refund whose method is desk.'
    );
  elsif booking_core.is_test_mode_payment(tenant, v_refund.payment_id, booking_core.get_current_time()) then
    perform booking_core.raise_error(
      'refund_not_open', 'The payment was made in Stripe''s test mode, so nothing is owed.'
    );
  elsif booking_core.is_refund_blocked(tenant, v_refund.payment_id, 'desk')
    or booking_core.get_owed_refund_amount(tenant, v_refund.payment_id) < v_refund.amount
  then
    perform booking_core.raise_error('payment_disputed');
  end if;

  return booking_core.store_idempotent_response(
    v_request, booking_core.serialize_refund(booking_core.set_refund_status(v_caller, v_refund, 'succeeded'))
  );
end
$$;

comment on function booking.hand_back_refund is 'POST /refunds/{id}/hand_back

Records that staff have paid out a refund whose method is `desk`. A second call raises `refund_not_open`.

id: The id of the refund.';
