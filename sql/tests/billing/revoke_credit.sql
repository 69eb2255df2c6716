-- booking.revoke_credit
\ir ../support/setup.psql
\ir fixtures.psql
select plan(5);

-- A lot that is revoked in two parts.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 2000);
select register_name('lot', ((read_credit('ana')).lots[1]).id);
select throws_field(
  $$ select booking.revoke_credit('club', get_token('owner'), get_id('ana'), lot_id => get_id('lot'), amount => 2001) $$,
  'amount', 'revoke_credit rejects an amount above the lot''s balance'
);
select is(
  (booking.revoke_credit('club', get_token('owner'), get_id('ana'), lot_id => get_id('lot'), amount => 500)).money, 1500::bigint,
  'revoke_credit subtracts amount from the lot'
);
select is(
  (booking.revoke_credit('club', get_token('owner'), get_id('ana'), lot_id => get_id('lot'))).money, 0::bigint,
  'revoke_credit without amount revokes the lot''s whole balance'
);
select throws_field(
  $$ select booking.revoke_credit('club', get_token('owner'), get_id('ana'), lot_id => get_id('lot')) $$,
  'lot_id', 'revoke_credit rejects a lot with no balance'
);
select has_no_violations('revoke_credit');

\ir ../support/teardown.psql
