create or replace function booking.live_channel(tenant text, token text, location text)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'live_channel');
begin
  return booking_core.get_live_channel(tenant, (booking_core.find_location(v_caller, location)).code);
end
$$;

comment on function booking.live_channel is 'Returns the name of the channel to LISTEN on for changes to a
location''s availability. The credential is ignored.

location: The code of the location.';
