create or replace function booking.get_customer(tenant text, token text, id uuid)
returns booking.customer
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_customer');
  v_customer booking.customer := booking_core.serialize_customer(booking_core.find_customer(v_caller, id));
begin
  if not booking_core.is_staff(v_caller.role) then
    v_customer.metadata := null;
  end if;

  return v_customer;
end
$$;

comment on function booking.get_customer is 'GET /customers/{id}

Returns a customer. A customer token can read only its own customer, and gets null for `metadata`.

id: The id of the customer.';
