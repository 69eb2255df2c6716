-- booking_ops.describe_api
\ir ../support/setup.psql
select plan(2);

-- The list of functions.
\ir ../support/case.psql
select set_eq(
  $$ select f ->> 'name' from jsonb_array_elements(booking_ops.describe_api() -> 'functions') f $$,
  $$ select proname::text from pg_proc where pronamespace in ('booking'::regnamespace, 'booking_ops'::regnamespace) $$,
  'describe_api lists every function of booking and booking_ops'
);
select is(
  concat_ws(' ', f ->> 'method', f ->> 'path', f ->> 'status'),
  'POST /holds 201', 'describe_api returns the method, path and status of create_hold'
)
from jsonb_path_query_first(booking_ops.describe_api(), '$.functions[*] ? (@.name == "create_hold")') f;

\ir ../support/teardown.psql
