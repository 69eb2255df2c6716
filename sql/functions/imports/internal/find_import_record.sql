-- The record with this key. Every field is null if there is none.
create or replace function booking_core.find_import_record(p_tenant text, p_key bytea)
returns booking_data.imported_rows
language plpgsql stable
as $$
declare
  v_record booking_data.imported_rows;
begin
  select * into v_record from booking_data.imported_rows r where r.tenant = p_tenant and r.key = p_key;
  return v_record;
end
$$;
