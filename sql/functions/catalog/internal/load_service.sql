-- Unlike find_service this includes a retired service, whose bookings can still be changed.
create or replace function booking_core.load_service(p_tenant text, p_code text)
returns booking_data.services
language plpgsql stable
as $$
declare
  v_service booking_data.services;
begin
  select * into strict v_service from booking_data.services s where s.tenant = p_tenant and s.code = p_code;
  return v_service;
end
$$;
