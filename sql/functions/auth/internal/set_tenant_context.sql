-- Sets slotkeeper.tenant, which row-level security reads, until the transaction ends. On Citus, sql/citus/functions.sql
-- replaces this function.
create or replace function booking_core.set_tenant_context(p_tenant text)
returns text
language sql
as $$
  select set_config('slotkeeper.tenant', p_tenant, true)
$$;
