-- The email index excludes active holds, to keep inserts fast. There are few of them, so they are scanned separately.
create or replace function booking_core.list_hold_ids_by_email(p_tenant text, p_email text)
returns uuid[]
language plpgsql stable
as $$
begin
  return array(
    select h.id from booking_data.holds h
    where h.tenant = p_tenant and h.status <> 'active' and (h.contact).email = p_email collate "C"
    union all
    select h.id from booking_data.holds h
    where h.tenant = p_tenant and h.status = 'active' and (h.contact).email = p_email
  );
end
$$;
