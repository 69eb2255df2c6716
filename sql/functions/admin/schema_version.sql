create or replace function booking_ops.schema_version()
returns table (version integer, oldest_server integer)
language sql stable security definer set search_path = pg_catalog, pg_temp
as $$
  select (select max(f.version) from booking_migrations.applied_files f), c.oldest_server
  from booking_migrations.compatibility c
$$;

comment on function booking_ops.schema_version is
'Returns the number of the last applied migration, and the oldest server version that is compatible with it. A server''s
version is the number of the last migration in its package.';
