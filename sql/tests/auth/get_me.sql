-- booking.get_me
\ir ../support/setup.psql
select plan(3);

-- A limited API key, a customer token and a hold token.
\ir ../support/case.psql
select set_up_venue(), add_key('desk', 'manager', '{main}'), add_customer('amara'), add_hold('ivo', '2027-03-02 10:00');
select is(
  booking.get_me('club', get_token('desk')),
  ('manager', get_id('desk'), 'desk', '{main}', null)::booking.identity, 'get_me returns the role, id, name and locations of an API key'
);
select is(
  booking.get_me('club', get_token('amara')),
  ('customer', get_id('amara'), 'Amara', null, null)::booking.identity, 'get_me returns the id and name of a customer'
);
select throws_code(
  $$ select booking.get_me('club', get_token('ivo')) $$, 'forbidden', 'get_me rejects a hold token with forbidden'
);

\ir ../support/teardown.psql
