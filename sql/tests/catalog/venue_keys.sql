-- booking_ops.venue_keys
\ir ../support/setup.psql
select plan(2);

-- The keys of a venue definition.
\ir ../support/case.psql
select set_eq(
  $$ select key from booking_ops.venue_keys() where section = 'tenant' and required $$,
  array['code', 'currency'], 'venue_keys marks code and currency as the required keys of tenant'
);
select is_empty(
  $$ select section, key from booking_ops.venue_keys() group by section, key having count(*) > 1 $$,
  'venue_keys lists each key of a section once'
);

\ir ../support/teardown.psql
