-- booking_ops.schema_version
\ir ../support/setup.psql
select plan(2);

select max(version) as last_migration from booking_migrations.applied_files \gset

-- A migrated database.
\ir ../support/case.psql
select is(
  version, :last_migration, 'schema_version returns the number of the last applied migration'
) from booking_ops.schema_version();
select cmp_ok(
  oldest_server, '<=', version, 'schema_version returns an oldest_server that is at most version'
) from booking_ops.schema_version();

\ir ../support/teardown.psql
