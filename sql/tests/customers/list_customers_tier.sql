-- booking.list_customers: the tier filter
\ir ../support/setup.psql
select plan(3);

-- Two members, and a customer without a tier.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"tiers": ["member"]}}');
select add_customer('ana'), add_customer('anders', 'member'), add_customer('bo', 'member');
select set_eq(
  $$ select name from unnest((booking.list_customers('club', get_token('owner'), tier => 'member')).items) $$,
  array['Anders', 'Bo'], 'list_customers returns only the customers of the tier'
);
select results_eq(
  $$ select (items[1]).name, next from booking.list_customers('club', get_token('owner'), null, 1, 'an', tier => 'member') $$,
  $$ values ('Anders', null::text) $$, 'list_customers applies tier to a search before limit'
);
select is(
  (booking.list_customers('club', get_token('owner'), tier => 'gold')).items, '{}',
  'list_customers returns no customer for an unknown tier'
);

\ir ../support/teardown.psql
