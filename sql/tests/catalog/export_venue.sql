-- booking_ops.export_venue
\ir ../support/setup.psql
select plan(3);
\ir fixtures.psql

-- An edited venue with keys of the operator.
\ir ../support/case.psql
select set_up_venue(build_operator_patch());
select patch_venue('{"locations": {"main": {"closures": [{"from": "2027-03-03", "to": "2027-03-03"}]}}}');
select is(booking_ops.export_venue('club') -> 'version', '2', 'export_venue includes the version');
select is(
  booking_ops.export_venue('club') #>> '{stripe_accounts,main,secret_key_env}', 'HIDDEN_KEY',
  'export_venue includes the operator''s keys, which an edit preserves'
);
select is(booking_ops.apply_venue(booking_ops.export_venue('club')) -> 'changes', '[]', 'applying the export changes nothing');

\ir ../support/teardown.psql
