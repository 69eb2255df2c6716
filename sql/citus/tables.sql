-- A database that was installed before Citus has the report views and a foreign key from a local table, which Citus
-- does not support. Without CASCADE, a user's view that depends on a report view makes the deploy fail.
do $$
declare
  v_views text := (
    select string_agg(oid::regclass::text, ', ') from pg_class
    where relnamespace = to_regnamespace('booking_report') and relkind = 'v' and relowner = 'slotkeeper_owner'::regrole
  );
begin
  if v_views is not null then
    execute 'drop view ' || v_views;
    alter table booking_core.report_grants drop constraint if exists report_grants_tenant_fkey;
    delete from booking_core.report_grants;
  end if;
end
$$;

-- Distributes every new table by tenant. Foreign keys are dropped first and restored last, so table order does not
-- matter.
do $$
declare
  v_new_tables         regclass[] := array(
    select c.oid from pg_class c
    where c.relnamespace = 'booking_data'::regnamespace and c.relkind = 'r'
      and c.oid not in (select logicalrelid from pg_dist_partition)
      and not relation_is_a_known_shard(c.oid)
    order by c.relname <> 'tenants', c.relname
  );
  v_table              regclass;
  v_foreign_key        record;
  v_restore_statements text[] := '{}';
  v_statement          text;
begin
  for v_foreign_key in
    select conrelid::regclass as table_name, conname as name, pg_get_constraintdef(oid) as definition
    from pg_constraint
    where contype = 'f' and connamespace = 'booking_data'::regnamespace
      and array[conrelid, confrelid]::regclass[] && v_new_tables
  loop
    execute format('alter table %s drop constraint %I', v_foreign_key.table_name, v_foreign_key.name);
    v_restore_statements := v_restore_statements || format(
      'alter table %s add constraint %I %s', v_foreign_key.table_name, v_foreign_key.name, v_foreign_key.definition
    );
  end loop;

  foreach v_table in array v_new_tables loop
    perform create_distributed_table(
      v_table, 'tenant',
      colocate_with => case when v_table = 'booking_data.tenants'::regclass then 'none' else 'booking_data.tenants' end
    );
    -- Citus copies existing rows to the shards, and leaves the originals, which later migrations would still validate.
    perform truncate_local_data_after_distributing_table(v_table);
  end loop;

  foreach v_statement in array v_restore_statements loop
    execute v_statement;
  end loop;
end
$$;
