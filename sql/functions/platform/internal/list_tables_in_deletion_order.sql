-- Returns the tables of booking_data except tenants and tenant_directory, each before the tables that it references.
create or replace function booking_core.list_tables_in_deletion_order()
returns name[]
language sql stable
as $$
  with recursive paths (table_id, ancestor_ids) as (
    select c.oid, '{}'::oid[] from pg_class c where c.relnamespace = 'booking_data'::regnamespace and c.relkind = 'r'
    union all
    select k.confrelid, p.ancestor_ids || p.table_id
    from paths p join pg_constraint k on k.conrelid = p.table_id and k.contype = 'f'
    where k.confrelid <> all (p.ancestor_ids || p.table_id)
  )
  select array(
    select c.relname from paths p join pg_class c on c.oid = p.table_id
    where c.relname not in ('tenants', 'tenant_directory')
    group by c.relname order by max(cardinality(p.ancestor_ids)), c.relname
  )
$$;
