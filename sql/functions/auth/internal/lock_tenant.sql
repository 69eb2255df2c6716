-- Serializes changes to a tenant's configuration. Holds and payments never wait for this lock.
create or replace function booking_core.lock_tenant(p_tenant text)
returns void
language plpgsql
as $$
begin
  update booking_data.tenants t set name = t.name where t.tenant = p_tenant;
end
$$;
