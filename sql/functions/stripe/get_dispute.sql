create or replace function booking.get_dispute(tenant text, token text, id uuid)
returns booking.dispute
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_dispute');
begin
  return booking_core.serialize_dispute(booking_core.find_dispute(v_caller.tenant, id));
end
$$;

comment on function booking.get_dispute is 'GET /disputes/{id}
Returns a dispute with its deadline and the evidence generated from the booking.
id: The id of the dispute.';
