create or replace function booking.get_payment(tenant text, token text, id uuid)
returns booking.payment
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_payment');
begin
  return booking_core.serialize_payment(v_caller, booking_core.find_payment(v_caller, id));
end
$$;

comment on function booking.get_payment is 'GET /payments/{id}

Returns a payment with its refunds and the amount that Stripe settled.

id: The id of the payment.';
