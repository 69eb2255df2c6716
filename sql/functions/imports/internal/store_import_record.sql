create or replace function booking_core.store_import_record(p_record booking_data.imported_rows)
returns void
language plpgsql
as $$
begin
  insert into booking_data.imported_rows values (p_record.*)
  on conflict (tenant, key) do update
  set content = excluded.content, customer_id = excluded.customer_id, import_id = excluded.import_id,
    line = excluded.line, group_key = excluded.group_key;
end
$$;
