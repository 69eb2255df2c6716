-- booking_ops.list_tenants
\ir ../support/setup.psql
select plan(1);

-- Two tenants.
\ir ../support/case.psql
select use_tenant('other'), set_up_venue(), use_tenant('club'), set_up_venue();
select results_eq(
  $$ select tenant from booking_ops.list_tenants() tenant where tenant in ('club', 'other') $$,
  array['club', 'other'], 'list_tenants returns the tenants in order of code'
);

\ir ../support/teardown.psql
