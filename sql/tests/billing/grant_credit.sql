-- booking.grant_credit
\ir ../support/setup.psql
select plan(11);

-- A venue with credit_valid_days.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"credit_valid_days": 30}}'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), amount => 2000);
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), amount => 2000, valid_days => 3);
select is(
  (money, (lots[2]).expires_at), (4500::bigint, get_clock() + '30 days'),
  'grant_credit adds a lot, which expires after credit_valid_days unless valid_days is set'
) from booking.grant_credit('club', get_token('owner'), get_id('ana'), amount => 500, valid_days => 60);
select has_no_violations('three grants');

-- Callers without permission.
\ir ../support/case.psql
select set_up_venue(), add_key('provider'), add_customer('eve');
select throws_code(
  $$ select booking.grant_credit('club', get_token('eve'), get_id('eve'), amount => 1) $$,
  'forbidden', 'grant_credit raises forbidden for a customer'
);
select throws_code(
  $$ select booking.grant_credit('club', get_token('provider'), get_id('eve'), amount => 1) $$,
  'forbidden', 'grant_credit raises forbidden for a provider'
);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_customer('eve');
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve')) $$,
  'amount', 'grant_credit rejects a call with neither amount nor pack'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), amount => 0) $$,
  'amount', 'grant_credit rejects an amount of 0'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), amount => -5) $$,
  'amount', 'grant_credit rejects a negative amount'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), amount => 1, pack => 'ten') $$,
  'amount', 'grant_credit rejects a call with both amount and pack'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), pack => 'ten') $$,
  'pack', 'grant_credit rejects an unknown pack'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), amount => 1, reason => 'Eve was ill') $$,
  'reason', 'grant_credit rejects free text as reason'
);
select throws_field(
  $$ select booking.grant_credit('club', get_token('manager'), get_id('eve'), amount => 1, valid_days => 0) $$,
  'valid_days', 'grant_credit rejects a valid_days of 0'
);

\ir ../support/teardown.psql
