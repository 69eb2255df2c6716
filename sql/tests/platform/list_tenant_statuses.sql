-- booking_ops.list_tenant_statuses
\ir ../support/setup.psql
\ir fixtures.psql
select plan(3);

-- A suspended tenant, a moved one, a self-service one, and the internal tenant of sign-ups.
\ir ../support/case.psql
select request_link();
select set_up_venue(), booking_ops.suspend_tenant('club');
select use_tenant('moved'), set_up_venue();
update stored.tenants set paused = true, moved_to = 'big';
select use_tenant('other'), booking_ops.create_tenant(build_venue());
select results_eq(
  $$ select code, status, self_service from booking_ops.list_tenant_statuses() $$,
  $$ values ('club', 'suspended', false), ('other', 'active', true) $$,
  'list_tenant_statuses lists each stored tenant with its status'
);
select results_eq(
  $$ select code from booking_ops.list_tenant_statuses(page_size => 1) $$, array['club'],
  'list_tenant_statuses returns at most page_size rows'
);
select results_eq(
  $$ select code from booking_ops.list_tenant_statuses('club', 1) $$, array['other'],
  'list_tenant_statuses continues after after_code, and skips a moved tenant'
);

\ir ../support/teardown.psql
