-- booking.revoke_credit: a lot of money credit from the partial refund of a visit.
\ir ../support/setup.psql
select plan(5);

-- An owner revokes a lot of USD 30 in two steps.
\ir ../support/case.psql
select set_up_club('{"packs": {"five": {"price": "100", "visits": 5}}}', game => '{"deposit_percent": 100}'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select add_hold('game', '2027-03-02 10:00', caller => 'ana');
select from booking.open_checkout('club', get_token('ana'), get_id('game'), use_credit => true);
select from booking.refund_booking('club', get_token('owner'), get_booking_id('game'), amount => 3000, as_credit => true);
select register_name('lot', id)
from unnest((booking.get_credit('club', get_token('ana'), get_id('ana'))).lots) where unit = 'USD';
select throws_code(
  $$ select booking.revoke_credit('club', get_token('desk'), get_id('ana'), get_id('lot')) $$,
  'forbidden', 'revoke_credit rejects a manager with forbidden'
);
select throws_field(
  $$ select booking.revoke_credit('club', get_token('owner'), get_id('ana'), get_id('lot'), amount => 3001) $$,
  'amount', 'revoke_credit rejects an amount above the lot''s balance'
);
select is(
  (booking.revoke_credit('club', get_token('owner'), get_id('ana'), get_id('lot'), amount => 1000)).money, 2000::bigint,
  'revoke_credit subtracts amount from the lot'
);
select is(
  (booking.revoke_credit('club', get_token('owner'), get_id('ana'), get_id('lot'))).money, 0::bigint,
  'revoke_credit revokes the lot''s remaining balance by default'
);
select has_no_violations('an owner revokes a lot of USD 30 in two steps');

\ir ../support/teardown.psql
