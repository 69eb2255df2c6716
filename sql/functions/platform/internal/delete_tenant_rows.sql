-- Deletes up to p_limit rows, or all if it is null, of a tenant in the purging phase. Returns true if only its rows in
-- tenants and tenant_directory remain. Raises tenant_referenced instead of changing a row of a user's table.
create or replace function booking_core.delete_tenant_rows(p_tenant text, p_limit bigint)
returns boolean
language plpgsql
as $$
declare
  v_initial_counts   jsonb := (
    select jsonb_object_agg(r.table_name, r.changed_row_count) from booking_core.list_referencing_tables() r
  );
  v_remaining_count  bigint := p_limit;
  v_table            name;
  v_row_count        bigint;
  v_schema           text;
  v_referencing_name text;
begin
  if v_initial_counts is not null and not current_setting('track_counts')::boolean then
    perform booking_core.raise_error(
      'tenant_referenced', 'The foreign keys of other schemas cannot be checked, because track_counts is off.'
    );
  end if;

  begin
    foreach v_table in array booking_core.list_tables_in_deletion_order() loop
      execute format(
        'delete from booking_deletion.%1$I '
        'where row_id = any (array(select row_id from booking_deletion.%1$I limit $1))', v_table
      ) using v_remaining_count;
      get diagnostics v_row_count = row_count;
      v_remaining_count := v_remaining_count - v_row_count;
      exit when v_remaining_count = 0;
    end loop;
    set constraints all immediate;

    -- ON DELETE CASCADE, SET NULL and SET DEFAULT raise no error.
    select string_agg(r.table_name, ', ' order by r.table_name) into v_referencing_name
    from booking_core.list_referencing_tables() r
    where r.changed_row_count > (v_initial_counts ->> r.table_name)::bigint;
  exception when integrity_constraint_violation then
    get stacked diagnostics v_schema = schema_name, v_referencing_name = table_name;
    if v_schema in ('', 'booking_data') then
      raise;
    end if;
    v_referencing_name := format('%I.%I', v_schema, v_referencing_name);
  end;

  if v_referencing_name is not null then
    perform booking_core.raise_error('tenant_referenced', format(
      'Rows of %s reference the tenant %s through a foreign key. Delete those rows or drop the foreign key, and '
      'delete the tenant again: see docs/guides/reporting.md.', v_referencing_name, p_tenant
    ));
  end if;
  return v_remaining_count is distinct from 0;
end
$$;
