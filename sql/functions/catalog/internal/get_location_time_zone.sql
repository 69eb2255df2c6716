create or replace function booking_core.get_location_time_zone(p_tenant text, p_location text)
returns text
language plpgsql stable
as $$
begin
  return (select l.time_zone from booking_data.locations l where l.tenant = p_tenant and l.code = p_location);
end
$$;
