-- booking_ops.allow_hook
\ir ../support/setup.psql
select plan(5);
\ir fixtures.psql

\ir ../support/case.psql
select define_hook('validate', $$return 'No.'$$);
select throws_ok(
  $$ select booking_ops.allow_hook('club', 'validate', 'rules.validate_hook') $$, '42501', null,
  'slotkeeper_server cannot call allow_hook'
);
reset role;
select throws_field(
  $$ select booking_ops.allow_hook('club', 'validate', null) $$, 'function_name', 'allow_hook requires function_name'
);
select throws_field(
  $$ select booking_ops.allow_hook(null, 'validate', 'rules.validate_hook') $$, 'tenant', 'allow_hook requires tenant'
);
select booking_ops.allow_hook('club', 'validate', 'rules.validate_hook');
select set_up_venue();
select is(get_remaining('2027-03-02 10:00'), 1, 'allow_hook does not give the tenant a hook');
update stored.tenants set validate_hook = 'rules.validate_hook';
select is(catch_hold_error() ->> 'detail', 'No.', 'a tenant that arrives with an allowed hook calls it');

\ir ../support/teardown.psql
