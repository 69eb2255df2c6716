-- booking_ops.rotate_token_secret
\ir ../support/setup.psql
select plan(3);

-- A customer token, a hold token and an API key.
\ir ../support/case.psql
select set_up_venue(), add_customer('customer'), add_hold('hold', '2027-03-02 10:00');
select from booking_ops.rotate_token_secret('club');
select throws_code(
  format($$ select booking.get_hold('club', get_token(%L), get_id('hold')) $$, kind),
  'invalid_credential', format('rotate_token_secret invalidates a %s token', kind)
)
from unnest('{customer,hold}'::text[]) kind;
select lives_ok($$ select booking.get_me('club', get_token('owner')) $$, 'rotate_token_secret leaves API keys valid');

\ir ../support/teardown.psql
