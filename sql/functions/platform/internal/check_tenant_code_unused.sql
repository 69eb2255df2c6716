-- Raises tenant_exists if p_code is in the directory, which also lists the tenants that have moved to another database.
create or replace function booking_core.check_tenant_code_unused(p_code text)
returns void
language plpgsql
as $$
begin
  if exists (select from booking_data.tenant_directory d where d.tenant = p_code) then
    perform booking_core.raise_error('tenant_exists', null, '{"field": "tenant.code"}');
  end if;
end
$$;
