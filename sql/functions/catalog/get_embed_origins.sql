create or replace function booking_ops.get_embed_origins(tenant text)
returns text[]
language sql security definer set search_path = pg_catalog, pg_temp
as $$
  select ((booking_core.enter_tenant(tenant)).settings).embed_origins
$$;

comment on function booking_ops.get_embed_origins is 'Returns the origins that may embed the tenant''s booking page
in a frame.';
