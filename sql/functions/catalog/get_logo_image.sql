create or replace function booking_ops.get_logo_image(tenant text)
returns table (version text, media_type text, image bytea)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query select l.version, l.media_type, l.image from booking_data.logos l where l.tenant = v_caller.tenant;
end
$$;

comment on function booking_ops.get_logo_image is 'Returns the tenant''s logo with its media type and the version
in its URL, or no row if the tenant has no logo.';
