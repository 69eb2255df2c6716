create or replace function booking_ops.delete_tenant(
  tenant text, batch_size integer default null, redirect boolean default false
)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_batch_size integer := booking_core.check_integer_range(coalesce(batch_size, 5000), 'batch_size', 1, 1000000);
  v_tenant     text := booking_core.set_tenant_context(coalesce(nullif(tenant, '_platform'), ''));
  v_settings   booking_data.tenants;
begin
  if exists (select from pg_extension e where e.extname = 'citus') then
    perform booking_core.raise_error('forbidden', 'Deleting a tenant is not supported on Citus. Suspend it instead.');
  end if;

  select * into v_settings from booking_data.tenants t where t.tenant = v_tenant for no key update;
  if not found or redirect and v_settings.moved_to is null then
    perform booking_core.raise_error('unknown_tenant');
  elsif redirect then
    update booking_data.tenants t set deletion_phase = 'purging' where t.tenant = v_tenant;
  elsif v_settings.paused then
    perform booking_core.enter_tenant(v_tenant);
    perform booking_core.raise_error('busy', 'The tenant is being moved to another database.');
  elsif v_settings.deletion_phase is null then
    perform booking_core.check_tenant_deletable(v_settings);
    perform booking_core.notify_tenant_change(v_tenant);
    perform booking_core.set_deletion_phase(v_tenant, 'draining');
    return 'waiting';
  elsif v_settings.deletion_phase = 'draining' then
    return booking_core.drain_tenant_transactions(v_settings);
  end if;

  return case when booking_core.purge_tenant_rows(v_settings, v_batch_size) then 'deleted' else 'deleting' end;
end
$$;

comment on function booking_ops.delete_tenant is 'Runs the next step of a tenant''s deletion, and returns `waiting`
(for older transactions to end), `deleting` or `deleted`. Commit after each call, and repeat it until it returns
`deleted`. It raises `money_outstanding` while money is owed or in flight, and `tenant_referenced` if a row of another
schema references the tenant.

batch_size: The maximum number of rows that one call deletes. By default, 5,000.
redirect: If true, deletes only what a moved tenant left here. Delete it from its own database first.';
