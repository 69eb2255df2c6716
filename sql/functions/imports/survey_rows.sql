create or replace function booking_ops.survey_rows(tenant text, batch jsonb)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller           booking_core.caller := booking_core.enter_tenant(tenant);
  v_import           booking_core.import := booking_core.get_current_import();
  v_formatted_import booking_core.import;
  v_group            jsonb;
  v_cells            jsonb;
  v_fields           jsonb;
begin
  v_import.observed_formats := array(
    select unnest(v_import.observed_formats) union select booking_core.list_row_formats(v_import, batch)
  );
  v_formatted_import := booking_core.apply_observed_formats(v_import);

  -- Rows with the same codes have the same candidate resources, so only the first unskipped row of each group is read.
  for v_group in
    select jsonb_agg(r -> 'cells') from jsonb_array_elements(batch) r where v_import.kind = 'bookings'
    group by array(
      select r -> 'cells' ->> (i - 1) from unnest(v_import.read_order) i
      where v_import.types[i] in ('code', 'long_text')
    )
  loop
    for v_cells in select jsonb_array_elements(v_group) loop
      v_fields := (booking_core.parse_row(v_formatted_import, (v_caller.settings).currency, 0, v_cells)).fields;
      continue when booking_core.get_skip_reason(v_fields) is not null
        or booking_core.is_summary_row(v_import, v_cells);
      v_import.to_lock := v_import.to_lock || booking_core.list_row_resources(v_caller, v_import, v_fields);
      exit;
    end loop;
  end loop;

  v_import.to_lock := nullif(array(select distinct unnest(v_import.to_lock)), '{}');
  perform booking_core.store_import(v_import);
end
$$;

comment on function booking_ops.survey_rows is
'Records the date order and decimal mark that the rows use, and the resources that booking rows could claim. Pass it the
whole file before calling import_rows, which then locks only those resources, together and in the standard lock order.
batch: The rows to scan, in the same format as for import_rows.';
