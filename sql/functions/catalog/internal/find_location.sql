create or replace function booking_core.find_location(p_caller booking_core.caller, p_code text)
returns booking_data.locations
language plpgsql stable
as $$
declare
  v_location booking_data.locations;
begin
  select * into v_location from booking_data.locations l where l.tenant = p_caller.tenant and l.code = p_code;
  if not found then
    perform booking_core.raise_field_error('location', 'must be one of this tenant''s locations');
  elsif not booking_core.can_access_location(p_caller, p_code) then
    perform booking_core.raise_error('forbidden', 'This key is limited to other locations.');
  end if;

  return v_location;
end
$$;
