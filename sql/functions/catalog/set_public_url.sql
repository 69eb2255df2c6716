create or replace function booking_ops.set_public_url(tenant text, url text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  update booking_data.tenants t set public_url = rtrim(url, '/') where t.tenant = v_caller.tenant;
end
$$;

comment on function booking_ops.set_public_url is 'Stores the tenant''s public URL, which is the base of its
sign-in links and pay links.

url: The base URL at which customers reach the server.';
