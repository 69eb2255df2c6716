-- Returns the imported_rows record of a booking row, without customer_id. p_fields must have resolved codes, and
-- starts_at in Unix seconds.
create or replace function booking_core.build_booking_record(
  p_caller booking_core.caller, p_import booking_core.import, p_line integer, p_fields jsonb
)
returns booking_data.imported_rows
language plpgsql stable
as $$
declare
  v_identity text[] := array[
    coalesce(p_fields ->> 'email', p_fields ->> 'name'), p_fields ->> 'service', p_fields ->> 'resource',
    p_fields ->> 'starts_at'
  ];
  v_record   booking_data.imported_rows;
  v_stored   booking_data.imported_rows;
begin
  v_record.tenant := p_caller.tenant;
  v_record.key := booking_core.hash_row_identity(p_caller, 'bookings', v_identity, p_fields ->> 'external_id');
  v_record.content := booking_core.hash_lock_key(p_caller, 'bookings', (p_fields - 'phone')::text);
  v_record.group_key := booking_core.hash_row_identity(
    p_caller, 'bookings', v_identity || booking_core.normalize_search_text(p_fields ->> 'name')
  );
  v_record.import_id := p_import.id;
  v_record.line := p_line;

  -- Two people who share an email may book the same time. The key of the second in a file includes their name.
  if not p_fields ? 'external_id' then
    v_stored := booking_core.find_import_record(p_caller.tenant, v_record.key);
    if v_stored.import_id = p_import.id and v_stored.group_key <> v_record.group_key
      or (booking_core.find_import_record(p_caller.tenant, v_record.group_key)).key is not null
    then
      v_record.key := v_record.group_key;
    end if;
  end if;

  return v_record;
end
$$;
