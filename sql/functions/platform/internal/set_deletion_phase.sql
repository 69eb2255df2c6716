-- Stores p_phase, which is draining, purging or null. Workers skip the tenant unless it is null.
create or replace function booking_core.set_deletion_phase(p_tenant text, p_phase text)
returns void
language plpgsql
as $$
declare
  v_xid text := case when p_phase = 'draining' then pg_current_xact_id()::text end;
begin
  update booking_data.tenants t set deletion_phase = p_phase, deletion_xid = v_xid, deletion_waits = null
  where t.tenant = p_tenant;
  update booking_data.tenant_directory d set resident = p_phase is null where d.tenant = p_tenant;
end
$$;
