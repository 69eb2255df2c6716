-- booking.get_customer
\ir ../support/setup.psql
select plan(2);

-- A customer token.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_customer('ivo');
select is(
  (booking.get_customer('club', get_token('amara'), get_id('amara'))).email,
  'amara@example.com', 'get_customer returns a customer''s own record'
);
select throws_code(
  $$ select booking.get_customer('club', get_token('amara'), get_id('ivo')) $$,
  'not_found', 'get_customer raises not_found for another customer''s token'
);

\ir ../support/teardown.psql
