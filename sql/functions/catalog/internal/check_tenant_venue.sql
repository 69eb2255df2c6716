-- Validates a whole definition that a tenant supplied, which must have none of the operator's keys except tenant.code.
create or replace function booking_core.check_tenant_venue(p_venue jsonb)
returns void
language plpgsql stable
as $$
begin
  perform booking_core.check_venue_input(p_venue, 'venue');
  perform booking_core.check_venue_size(booking_core.parse_venue(p_venue), 'venue');
end
$$;
