-- slotkeeper_definer cannot delete from most tables, which keeps the ledger and the event log append-only. Each table
-- therefore gets a view with its owner's privileges, which has rows only while the current tenant is being purged.
-- Citus applies the privileges of a view's reader, so it gets no views.
do $$
declare
  v_name name;
begin
  for v_name in select c.relname from pg_catalog.pg_class c where c.relnamespace = 'booking_deletion'::regnamespace loop
    execute format('drop view booking_deletion.%I', v_name);
  end loop;
  if exists (select from pg_catalog.pg_extension e where e.extname = 'citus') then
    return;
  end if;

  for v_name in
    select c.relname from pg_catalog.pg_class c
    where c.relnamespace = 'booking_data'::regnamespace and c.relkind = 'r' and c.relname <> 'tenant_directory'
  loop
    execute format($view$
      create view booking_deletion.%1$I as
      select r.ctid as row_id from booking_data.%1$I r
      where r.tenant = current_setting('slotkeeper.tenant', true) and exists (
        select from booking_data.tenants t
        where t.tenant = current_setting('slotkeeper.tenant', true) and t.deletion_phase = 'purging'
      )
    $view$, v_name);
  end loop;
  grant usage on schema booking_deletion to slotkeeper_definer;
  grant select, delete on all tables in schema booking_deletion to slotkeeper_definer;
  -- The foreign key of booking_data.tenants protects the row of an existing tenant.
  grant update (resident), delete on booking_data.tenant_directory to slotkeeper_definer;
  -- Only a wrapper's owner and the schema's owner can drop the wrapper. slotkeeper_owner inherits this ownership.
  alter schema booking_hooks owner to slotkeeper_definer;
end
$$;
