create or replace function booking.get_venue(tenant text, token text)
returns booking.venue_definition
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_venue');
begin
  return booking_core.read_venue(v_caller.tenant);
end
$$;

comment on function booking.get_venue is 'GET /venue

Returns the venue''s definition in the notation of the venue file, and the version to send with an edit. It omits the
Stripe accounts and the other keys that belong to the operator.';
