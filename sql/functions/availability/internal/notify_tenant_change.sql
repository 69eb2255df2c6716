-- Notifies every location of p_tenant. It loops instead of calling pg_notify in the query, which Citus would run on a
-- worker node, where two-phase commit forbids NOTIFY.
create or replace function booking_core.notify_tenant_change(p_tenant text)
returns void
language plpgsql
as $$
declare
  v_location text;
begin
  perform set_config('slotkeeper.announced', '', true);
  for v_location in select l.code from booking_data.locations l where l.tenant = p_tenant loop
    perform booking_core.notify_location_change(p_tenant, v_location, 'changed');
  end loop;
  -- Listeners reload all availability, so suppress further notifications in this transaction.
  perform set_config('slotkeeper.announced', p_tenant, true);
end
$$;
