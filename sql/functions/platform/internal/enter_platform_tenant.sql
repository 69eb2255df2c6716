-- Enters the internal tenant _platform, which owns the sign-ups and their jobs, and creates it on first use. No venue
-- can have that code, and authorize_caller rejects it.
create or replace function booking_core.enter_platform_tenant()
returns booking_core.caller
language plpgsql
as $$
begin
  if not exists (select from booking_data.tenant_directory d where d.tenant = '_platform') then
    perform booking_core.store_tenant(
      (booking_core.parse_venue('{"tenant": {"code": "platform", "currency": "USD"}}') -> 'tenant')
        || '{"code": "_platform", "name": "Slotkeeper"}',
      null
    );
  end if;
  return booking_core.enter_tenant('_platform');
end
$$;
