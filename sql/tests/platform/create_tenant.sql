-- booking_ops.create_tenant
\ir ../support/setup.psql
\ir fixtures.psql
select plan(6);

-- A new code.
\ir ../support/case.psql
select register_name('owner', null, booking_ops.create_tenant(build_venue(), 'https://book.example') ->> 'owner_key');
select is((booking.get_me('club', get_token('owner'))).role, 'owner', 'create_tenant returns an owner key');
select is((select public_url from stored.tenants), 'https://book.example', 'create_tenant stores public_url');
select throws_without_changes(
  $$ select booking_ops.create_tenant(build_venue('{"tenant": {"name": "Other"}}')) $$,
  'tenant_exists', 'create_tenant rejects a code that is in use, and changes nothing'
);
update stored.tenants set paused = true, moved_to = 'big';
select throws_code(
  $$ select booking_ops.create_tenant(build_venue()) $$, 'tenant_exists', 'create_tenant rejects the code of a moved tenant'
);

-- Invalid definitions.
\ir ../support/case.psql
select throws_field($$ select booking_ops.create_tenant(null) $$, 'venue', 'create_tenant requires venue');
select throws_code(
  $$ select booking_ops.create_tenant(build_venue('{"slack": {"desk": {"url_env": "HOME"}}}')) $$,
  'forbidden', 'create_tenant rejects a key that names an environment variable'
);

\ir ../support/teardown.psql
