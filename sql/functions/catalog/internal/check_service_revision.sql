-- Raises a serialization failure if the service has changed since the caller read it at p_venue_revision.
create or replace function booking_core.check_service_revision(p_tenant text, p_code text, p_venue_revision integer)
returns void
language plpgsql stable
as $$
begin
  if exists (
    select from booking_data.services s
    where s.tenant = p_tenant and s.code = p_code and s.venue_revision <> p_venue_revision
  ) then
    raise serialization_failure using message = 'the venue changed during this request';
  end if;
end
$$;
