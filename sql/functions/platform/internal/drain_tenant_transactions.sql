-- One step of the draining phase, whose result delete_tenant returns. A sale takes no lock on its tenant, so one that
-- began before the phase can still commit. This waits for those transactions, and then checks the tenant again.
create or replace function booking_core.drain_tenant_transactions(p_settings booking_data.tenants)
returns text
language plpgsql
as $$
declare
  v_waits text[];
begin
  if p_settings.deletion_xid = pg_current_xact_id()::text then
    perform booking_core.raise_error('busy', 'Commit the previous call of delete_tenant before the next one.');
  end if;

  if p_settings.deletion_waits is distinct from '{}' then
    -- A transaction can act on the tenant's earlier state only if it has read the table or has a snapshot. A prepared
    -- transaction has no process, and its virtual id can differ from the one that it was listed with.
    v_waits := array(
      select distinct l.virtualtransaction
      from pg_locks l left join pg_stat_activity a on a.pid = l.pid
      where l.pid is distinct from pg_backend_pid() and (
        l.relation = 'booking_data.tenants'::regclass
          and l.database = (select d.oid from pg_database d where d.datname = current_database())
        or a.datname = current_database() and a.usesysid is not null and a.backend_xmin is not null
      ) and (
        p_settings.deletion_waits is null or l.virtualtransaction = any (p_settings.deletion_waits) or l.pid is null
      )
    );
    -- The check is left to the next call, whose snapshot includes these transactions at any isolation level.
    update booking_data.tenants t set deletion_waits = v_waits where t.tenant = p_settings.tenant;
    return 'waiting';
  end if;

  begin
    perform booking_core.check_tenant_deletable(p_settings);
  exception when sqlstate 'PT409' then
    -- An error would roll back the tenant's return to service, so the next call raises it.
    perform booking_core.set_deletion_phase(p_settings.tenant, null);
    return 'waiting';
  end;
  perform booking_core.set_deletion_phase(p_settings.tenant, 'purging');
  return 'deleting';
end
$$;
