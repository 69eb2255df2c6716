create or replace function booking_ops.create_tenant(venue jsonb, public_url text default null)
returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set timezone = 'UTC'
as $$
declare
  v_result jsonb;
begin
  if jsonb_typeof(venue) is distinct from 'object' then
    perform booking_core.raise_field_error('venue', 'must be an object with the content of a venue file');
  end if;
  perform booking_core.check_tenant_venue(venue);
  perform booking_core.check_tenant_code_unused(venue #>> '{tenant,code}');

  -- A concurrent creation is not visible above. apply_venue waits for it, and then returns no key or raises an error.
  begin
    v_result := booking_ops.apply_venue(venue, public_url);
  exception when sqlstate 'PT000' then
    perform booking_core.check_tenant_code_unused(venue #>> '{tenant,code}');
    raise;
  end;
  if v_result ->> 'owner_key' is null then
    perform booking_core.raise_error('tenant_exists');
  end if;

  update booking_data.tenants t set self_service = true where t.tenant = v_result ->> 'tenant';
  return jsonb_build_object('code', v_result -> 'tenant', 'owner_key', v_result -> 'owner_key');
end
$$;

comment on function booking_ops.create_tenant is 'Creates a tenant, and returns its `code` and its first `owner_key`.
It raises `tenant_exists` if the code is in use, even by a tenant that has moved to another database.

venue: The content of a venue file, as JSON. It cannot have the keys that name an environment variable or `api_base`.
public_url: The base URL at which customers reach the server.';
