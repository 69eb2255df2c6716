create or replace function booking.get_credit(tenant text, token text, id uuid)
returns booking.credit
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_credit');
begin
  return booking_core.serialize_credit(v_caller, (booking_core.find_customer(v_caller, id)).id);
end
$$;

comment on function booking.get_credit is 'GET /customers/{id}/credit

Returns a customer''s unspent money credit and visits, with the lots that contain them. Customers can read only their
own credit.

id: The id of the customer.';
