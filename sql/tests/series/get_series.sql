-- booking.get_series
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- A customer's series, and another customer.
\ir ../support/case.psql
select set_up_club(), add_customer('tove'), add_customer('uma');
select add_series('series', '10:00', '2027-03-03', count => 2, email => 'tove@example.com');
select results_eq(
  $$ select date, status from unnest((booking.get_series('club', get_token('tove'), get_id('series'))).occurrences) $$,
  $$ values (date '2027-03-03', 'confirmed'), ('2027-03-10', 'confirmed') $$,
  'get_series returns every occurrence to the series'' customer'
);
select throws_code(
  $$ select booking.get_series('club', get_token('uma'), get_id('series')) $$,
  'not_found', 'get_series rejects another customer with not_found'
);

\ir ../support/teardown.psql
