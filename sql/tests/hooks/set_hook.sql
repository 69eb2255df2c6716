-- booking_ops.set_hook
\ir ../support/setup.psql
select plan(25);
\ir fixtures.psql

create function rules.reject(r booking.hook_request) returns text language sql return 'No.';
create function rules."Other Rule"(r booking.hook_request) returns text language sql return 'Never.';
create function public.reject(r booking.hook_request) returns text language sql return 'Not in public.';
create function rules.take_text(r text) returns text language sql return r;
create function rules.return_set(r booking.hook_request) returns setof text language sql as $$ select 'No.' $$;
create function pg_temp.reject(r booking.hook_request) returns text language sql return 'No.';

-- Registering, replacing and removing.
\ir ../support/case.psql
select set_up_venue();
reset role;
select booking_ops.set_hook('club', 'validate', 'rules.reject');
select is(catch_hold_error() ->> 'detail', 'No.', 'set_hook registers a validate hook');
select set_up_venue(game => '{"price": "90"}');
select is(catch_hold_error() ->> 'detail', 'No.', 'apply_venue keeps a hook');
select booking_ops.set_hook('club', 'validate', 'rules."Other Rule"');
select is(catch_hold_error() ->> 'detail', 'Never.', 'set_hook replaces a hook, and accepts a quoted name');
select booking_ops.set_hook('club', 'validate', 'reject');
select is(catch_hold_error() ->> 'detail', 'Not in public.', 'set_hook finds an unqualified name in public');
select use_tenant('other'), set_up_venue();
select is(catch_hold_error(), null, 'a hook does not apply to another tenant');
select use_tenant('club'), booking_ops.set_hook('club', 'validate', null);
select is(catch_hold_error(), null, 'set_hook with a null name removes the hook');
select is_empty(
  $$ select from pg_proc where pronamespace = 'booking_hooks'::regnamespace $$,
  'set_hook drops the wrapper of a replaced or removed hook'
);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
reset role;
select alike(
  catch_error(format('select booking_ops.set_hook(%L, %L, %L)', tenant, kind, function_name)) ->> 'detail', detail,
  format('set_hook(%L, %L, %L) fails with: %s', tenant, kind, function_name, detail)
)
from (values
  ('nobody', 'validate', 'rules.reject', 'There is no such tenant.'),
  ('club', 'notify', 'rules.reject', 'kind must be one of validate, price.'),
  ('club', 'validate', 'rules.missing', '%rules.missing does not exist.'),
  ('club', 'validate', 'x; drop table y', '%must be a name such as%'),
  ('club', 'validate', 'rules.take_text', '%must take exactly one argument, of type booking.hook_request.'),
  ('club', 'price', 'rules.reject', '%returns text, but a price hook must return bigint.'),
  ('club', 'validate', 'rules.return_set', '%returns SETOF text, but a validate hook must return text.'),
  ('club', 'validate', pg_my_temp_schema()::regnamespace || '.reject', '%must not be a temporary function.')
) cases (tenant, kind, function_name, detail);
alter function rules.reject owner to slotkeeper_definer;
select throws_field(
  $$ select booking_ops.set_hook('club', 'validate', 'rules.reject') $$, 'function_name',
  'set_hook rejects a function that slotkeeper_definer owns'
);

-- Who can register a hook.
\ir ../support/case.psql
select set_up_venue(), define_hook('validate', 'return current_user');
select throws_ok(
  $$ select booking_ops.set_hook('club', 'validate', null) $$, '42501', null, 'slotkeeper_server cannot call set_hook'
);
set local role slotkeeper_owner;
select throws_code(
  $$ select booking_ops.set_hook('club', 'validate', 'rules.validate_hook') $$, 'forbidden',
  'set_hook rejects an administrator who is not a member of the function''s owner'
);
reset role;
grant pgtap_author to slotkeeper_owner;
set local role slotkeeper_owner;
select booking_ops.set_hook('club', 'validate', 'rules.validate_hook');
set local role slotkeeper_server;
select is(catch_hold_error() ->> 'detail', 'pgtap_author', 'a hook that a non-superuser registered runs as its owner');

-- The hook's privileges.
\ir ../support/case.psql
select set_up_venue(), add_hook('validate', 'return null');
set local role pgtap_author;
create or replace function rules.validate_hook(r booking.hook_request) returns text language sql security invoker
return current_user;
select throws_ok(
  format('alter function booking_hooks.%I security invoker', proname), '42501', null,
  'the owner of a hook cannot alter its wrapper'
)
from pg_proc where pronamespace = 'booking_hooks'::regnamespace;
set local role slotkeeper_server;
select is(catch_hold_error() ->> 'detail', 'pgtap_author', 'a hook runs as its owner after create or replace');
select define_hook('validate', 'return (select count(*) from booking_data.tenants)');
select alike(
  catch_hold_error(get_token('owner')) ->> 'detail', '%permission denied for schema booking_data%',
  'a hook cannot read the private tables'
);
reset role;
alter function rules.validate_hook owner to slotkeeper_server;
select alike(
  catch_hold_error() ->> 'detail', '%has changed owner%', 'a hook does not run with a previous owner''s privileges'
);
alter function rules.validate_hook owner to pgtap_author;
select format('alter function %s security invoker', oid::regprocedure)
from pg_proc where pronamespace = 'booking_hooks'::regnamespace \gexec
select alike(
  catch_hold_error() ->> 'detail', '%is not registered%', 'a wrapper that is not security definer is not called'
);

-- A name in the tenant's row, as an archive could contain.
\ir ../support/case.psql
select set_up_venue(), add_hook('validate', $$return 'No.'$$), use_tenant('other'), set_up_venue();
update stored.tenants set validate_hook = 'rules.validate_hook';
select is(
  catch_hold_error() ->> 'detail', 'The validate hook rules.validate_hook is not registered in this database.',
  'a tenant cannot call a function that is registered only for another tenant'
);

\ir ../support/teardown.psql
