-- booking_ops.list_leftover_tenants
\ir ../support/setup.psql
select plan(2);

-- A tenant during and after a move, whose rows are not deleted.
\ir ../support/case.psql
select set_up_venue();
update stored.tenants set paused = true;
update stored.tenant_directory set resident = false;
select is_empty(
  'select booking_ops.list_leftover_tenants()', 'list_leftover_tenants excludes a tenant whose move is in progress'
);
update stored.tenants set moved_to = 'https://example.com';
select results_eq(
  'select tenant, moved_to from booking_ops.list_leftover_tenants()', $$ values ('club', 'https://example.com') $$,
  'list_leftover_tenants returns a moved tenant whose rows remain, with its new address'
);

\ir ../support/teardown.psql
