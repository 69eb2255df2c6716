-- booking_ops.get_embed_origins
\ir ../support/setup.psql
select plan(1);

-- Two origins.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"embed_origins": ["https://Example.com", "http://localhost:3000"]}}');
select set_eq(
  $$ select unnest(booking_ops.get_embed_origins('club')) $$,
  array['https://example.com', 'http://localhost:3000'], 'get_embed_origins returns the tenant''s embed_origins in lower case'
);

\ir ../support/teardown.psql
