-- booking_ops.get_cors_origins
\ir ../support/setup.psql
select plan(5);

-- Origins with capitals, a wildcard and ports.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cors_origins": ["https://Example.com:443", "https://*.example.org", "http://localhost:443"]}}');
select booking_ops.set_public_url('club', 'https://book.example.com/path');
select set_eq(
  $$ select unnest(booking_ops.get_cors_origins('club')) $$,
  array['https://example.com', 'https://*.example.org', 'http://localhost:443', 'https://book.example.com'],
  'get_cors_origins returns cors_origins and the public URL''s origin, in lower case and without default ports'
);
select booking_ops.apply_venue(build_venue('{}'));
select is(
  booking_ops.get_cors_origins('club'), '{https://book.example.com}', 'get_cors_origins omits origins that apply_venue removed'
);

-- Invalid origins.
\ir ../support/case.psql
select throws_field(
  format('select booking_ops.apply_venue(build_venue(%L))', format('{"tenant": {"cors_origins": ["%s"]}}', origin)),
  'tenant.cors_origins', format('apply_venue rejects the CORS origin %L', origin)
)
from unnest('{*,"null",https://example.com/}'::text[]) origin;

\ir ../support/teardown.psql
