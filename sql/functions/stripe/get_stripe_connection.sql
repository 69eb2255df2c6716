create or replace function booking.get_stripe_connection(tenant text, token text)
returns booking.stripe_connection
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_stripe_connection');
begin
  return booking_core.serialize_stripe_connection(v_caller.tenant);
end
$$;

comment on function booking.get_stripe_connection is 'GET /stripe_connect
Returns the status of the tenant''s connected Stripe account, and what Stripe requires. Over HTTP, the account is first
read from Stripe.';
