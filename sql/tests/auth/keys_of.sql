-- booking_ops.keys_of
\ir ../support/setup.psql
select plan(1);

-- Two API keys, and a second tenant.
\ir ../support/case.psql
select use_tenant('other'), set_up_venue(), use_tenant('club'), set_up_venue(), add_key('manager');
select results_eq(
  $$ select id, secret from booking_ops.keys_of('club') $$,
  $$ values (get_id('owner'), null::text), (get_id('manager'), null) $$,
  'keys_of returns the tenant''s API keys without their secrets'
);

\ir ../support/teardown.psql
