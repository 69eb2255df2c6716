-- booking_ops.list_paused_tenants
\ir ../support/setup.psql
select plan(3);

-- A tenant before, during and after a move.
\ir ../support/case.psql
select set_up_venue();
select is_empty('select booking_ops.list_paused_tenants()', 'list_paused_tenants excludes a tenant that accepts writes');
update stored.tenants set paused = true;
update stored.tenant_directory set resident = false;
select is(
  array(select booking_ops.list_paused_tenants()), '{club}', 'list_paused_tenants returns a tenant whose move is in progress'
);
update stored.tenants set moved_to = 'https://example.com';
select is_empty('select booking_ops.list_paused_tenants()', 'list_paused_tenants excludes a tenant that has moved');

\ir ../support/teardown.psql
