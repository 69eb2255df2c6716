-- booking_ops.is_unlimited
\ir ../support/setup.psql
select plan(5);

-- Each kind of credential.
\ir ../support/case.psql
select set_up_venue(), add_key('backend'), add_customer('amara'), add_hold('ivo', '2027-03-02 10:00');
select is(booking_ops.is_unlimited('club', token), expected, format('is_unlimited returns %s for %s', expected::text, label))
from (values
  ('a backend''s API key', get_token('backend'), true), ('a customer token', get_token('amara'), false),
  ('a hold token', get_token('ivo'), false), ('an invalid API key', 'key_0', false), ('a null token', null, false)
) credentials (label, token, expected);

\ir ../support/teardown.psql
