create or replace function booking_core.get_current_import()
returns booking_core.import
language plpgsql
as $$
declare
  v_import jsonb := nullif(current_setting('slotkeeper.import', true), '')::jsonb;
begin
  if v_import is null then
    perform booking_core.raise_error('malformed_request', 'Call begin_import first, in the same transaction.');
  end if;

  return jsonb_populate_record(null::booking_core.import, v_import);
end
$$;
