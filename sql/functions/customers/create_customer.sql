create or replace function booking.create_customer(
  tenant text, token text, name text, email text, phone text default null, idempotency_key text default null
)
returns booking.customer
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'create_customer');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('create_customer', name, email, phone)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.customer, v_request.response::json);
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.serialize_customer(
    booking_core.ensure_customer(v_caller, booking_core.check_contact((name, email, phone), '', p_needs_email => true))
  ));
end
$$;

comment on function booking.create_customer is 'POST /customers 201

Creates a customer. If a customer already has this email address, returns that customer unchanged.

name: The customer''s name, of at most 200 characters.
email: The customer''s email address. It is stored in lower case.
phone: The customer''s phone number, of at most 40 characters.';
