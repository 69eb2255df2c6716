create or replace function booking_core.find_class(p_caller booking_core.caller, p_id uuid)
returns booking_data.classes
language plpgsql stable
as $$
declare
  v_class booking_data.classes;
begin
  select * into v_class from booking_data.classes c where c.tenant = p_caller.tenant and c.id = p_id;
  if not found or not booking_core.can_access_location(p_caller, v_class.location) then
    perform booking_core.raise_error('not_found');
  end if;

  return v_class;
end
$$;
