create or replace function booking_core.list_seat_hold_ids(p_class booking_data.classes)
returns uuid[]
language plpgsql stable
as $$
begin
  return array(
    select c.owner_id from booking_data.claims c
    where c.tenant = p_class.tenant and c.resource = p_class.seat_resource order by c.owner_id
  );
end
$$;
