-- booking.set_customer_reference, and finding a customer by their external_id.
\ir ../support/setup.psql
select plan(3);

-- Two customers and one external_id.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo'), add_customer('petra');
select from booking.set_customer_reference('club', get_token('owner'), get_id('ivo'), external_id => 'crm-1');
select is(
  ((booking.list_customers('club', get_token('owner'), external_id => 'crm-1')).items[1]).id, get_id('ivo'),
  'list_customers finds the external_id that set_customer_reference stored'
);
select throws_field(
  $$ select booking.set_customer_reference('club', get_token('owner'), get_id('petra'), external_id => 'crm-1') $$,
  'external_id', 'set_customer_reference rejects the external_id of another customer'
);

-- Oversized metadata.
\ir ../support/case.psql
select set_up_venue(), add_customer('ivo');
select throws_field(
  $$ select booking.set_customer_reference(
    'club', get_token('owner'), get_id('ivo'), metadata => jsonb_build_object('x', repeat('x', 4000))
  ) $$,
  'metadata', 'set_customer_reference rejects metadata with a 4000-character value'
);

\ir ../support/teardown.psql
