-- booking.set_customer_reference
\ir ../support/setup.psql
select plan(3);

-- An external id and metadata.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_customer('ivo');
select is(
  (external_id, metadata), ('crm-1'::text, '{"level": 3}'::jsonb), 'set_customer_reference stores external_id and metadata'
)
from booking.set_customer_reference(
  'club', get_token('owner'), get_id('amara'), external_id => 'crm-1', metadata => '{"level": 3}'
);
select is(
  (booking.get_customer('club', get_token('amara'), get_id('amara'))).metadata,
  null, 'get_customer hides metadata from the customer'
);
select throws_field(
  $$ select booking.set_customer_reference('club', get_token('owner'), get_id('ivo'), external_id => 'crm-1') $$,
  'external_id', 'set_customer_reference rejects the external_id of another customer'
);

\ir ../support/teardown.psql
