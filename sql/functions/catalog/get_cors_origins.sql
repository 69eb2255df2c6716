create or replace function booking_ops.get_cors_origins(tenant text)
returns text[]
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_settings booking_data.tenants := (booking_core.enter_tenant(tenant)).settings;
begin
  -- A browser omits the scheme's default port from the Origin header.
  return array(
    select distinct regexp_replace(o.origin, '^(http://.*):80$|^(https://.*):443$', '\1\2')
    from unnest(v_settings.cors_origins || substring(lower(v_settings.public_url) from '^https?://[^/]+')) o (origin)
    where o.origin is not null
    order by 1
  );
end
$$;

comment on function booking_ops.get_cors_origins is 'Returns the origins whose scripts may write or send a credential
to the tenant''s API: its `cors_origins`, and the origin of its public URL.';
