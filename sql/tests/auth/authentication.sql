-- The tenant and credential checks that every operation shares
\ir ../support/setup.psql
select plan(9);

-- An unknown tenant.
\ir ../support/case.psql
select throws_code(
  $$ select booking.list_keys('unknown', null) $$, 'unknown_tenant', 'list_keys rejects an unknown tenant with unknown_tenant'
);

-- A missing or invalid credential.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.list_keys('club', null) $$, 'credential_required', 'list_keys rejects a null token with credential_required'
);
select throws_code(
  format($$ select booking.list_keys('club', %L) $$, token),
  'invalid_credential', format('list_keys rejects the token %L with invalid_credential', token)
)
from unnest(array['', 'key_0', 'owner']) token;

-- A role that the operation does not allow.
\ir ../support/case.psql
select set_up_venue(), add_key('provider');
select throws_code(
  $$ select booking.list_customers('club', get_token('provider')) $$,
  'forbidden', 'list_customers rejects a provider with forbidden'
);
select throws_code(
  $$ select booking.create_hold('club', get_token('provider'), 'game', '2027-03-02 10:00', build_contact('ben')) $$,
  'forbidden', 'create_hold rejects a provider with forbidden'
);

-- A token whose kind or id was edited.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-02 10:00'), add_paid_booking('ivo', '2027-03-02 11:00');
select throws_code(
  format($$ select booking.get_booking('club', %L, get_booking_id('amara')) $$, token),
  'invalid_credential', format('get_booking rejects a token whose %s does not match its signature', part)
)
from (values
  ('kind', replace(get_token('amara'), 'hold_', 'booking_')),
  ('id', left(get_token('amara'), 38) || right(get_token('ivo'), 40))
) tokens (part, token);

\ir ../support/teardown.psql
