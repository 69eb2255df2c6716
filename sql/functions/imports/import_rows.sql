create or replace function booking_ops.import_rows(tenant text, batch jsonb)
returns jsonb
language plpgsql security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan
as $$
declare
  v_caller   booking_core.caller := booking_core.enter_tenant(tenant);
  v_import   booking_core.import := booking_core.get_current_import();
  v_row      jsonb;
  v_result   record;
  v_statuses text[] := '{}'::text[];
  v_notes    jsonb[] := '{}'::jsonb[];
  v_errors   jsonb[] := '{}'::jsonb[];
begin
  -- Autovacuum cannot analyze rows that this transaction inserts, so a plan cached for an empty table may scan it once
  -- per row. Replanning uses the table's current size.
  discard plans;

  if v_import.to_lock is not null then
    perform booking_core.lock_resources(v_caller.tenant, v_import.to_lock);
    v_import.locked := v_import.locked || v_import.to_lock;
    v_import.to_lock := null;
    perform booking_core.store_import(v_import);
  end if;
  v_import := booking_core.apply_observed_formats(v_import);

  for v_row in select jsonb_array_elements(batch) loop
    v_result := booking_core.import_row(v_caller, v_import, (v_row -> 'line')::integer, v_row -> 'cells');
    v_errors := v_errors || v_result.errors;
    v_statuses := v_statuses || v_result.status;
    if v_result.note is not null then
      v_notes := v_notes || jsonb_build_object(
        'line', v_row -> 'line', 'status', v_result.status, 'note', v_result.note
      );
    end if;
  end loop;

  return jsonb_build_object('notes', v_notes, 'mistakes', v_errors) || (
    select jsonb_object_agg(s, cardinality(array_positions(v_statuses, s)))
    from unnest('{added,updated,present,skipped}'::text[]) s
  );
end
$$;

comment on function booking_ops.import_rows is
'Imports rows that follow the header that begin_import found. Returns the counts `added`, `updated`, `present` and
`skipped`; `notes`, each with a `line`, its `status` and the `note`; and the validation errors by line and column, as
`mistakes`.
batch: The rows to import, as `[{"line", "cells"}]`.';
