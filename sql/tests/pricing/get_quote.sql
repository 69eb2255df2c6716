-- booking.get_quote
\ir ../support/setup.psql
select plan(25);

-- Sets up a venue with a location fee of USD 5, add-ons, and a game for 2 to 5 guests at USD 10 for each extra guest.
create function set_up_extras() returns void language sql as $$
  select set_up_venue('{
    "locations": {"main": {"fee": "5"}},
    "services": {"other": {"resources": ["court"], "minutes": 60, "price": "1"}},
    "add_ons": {"towel": {"price": "2.50"}, "robe": {"price": "9", "services": ["other"]}}
  }', game => '{"included_guests": 2, "max_guests": 5, "extra_guest_price": "10"}')
$$;

-- Four guests and an add-on.
\ir ../support/case.psql
select set_up_extras();
select price from booking.get_quote('club', null, 'game', '2027-03-02 10:00', guests => 4, add_ons => '{towel}') \gset
select results_eq(
  format('select kind, quantity, amount::integer from unnest((%L::booking.price).lines)', :'price'),
  $$ values ('service', 1, 10000), ('location_fee', 1, 500), ('extra_guests', 2, 2000), ('add_on', 1, 250) $$,
  'get_quote returns a line each for the service, the location fee, extra guests and an add-on'
);
select is(
  array[(:'price'::booking.price).total, (:'price'::booking.price).deposit],
  '{12750,3825}', 'get_quote applies deposit_percent to the total of all lines'
);
select is(
  (booking.create_hold(
    'club', null, 'game', '2027-03-02 10:00', build_contact('amara'), guests => 4, add_ons => '{towel}'
  )).price,
  :'price'::booking.price, 'create_hold charges the price that get_quote returned'
);

-- Fewer guests than included_guests.
\ir ../support/case.psql
select set_up_extras();
select is(
  (booking.get_quote('club', null, 'game', '2027-03-02 10:00', guests => 1)).price.total,
  10500::bigint, 'get_quote charges the full price for fewer than included_guests'
);

-- Invalid guests and add-ons.
\ir ../support/case.psql
select set_up_extras();
select throws_field(
  format($$ select booking.get_quote('club', null, 'game', '2027-03-02 10:00', guests => %s) $$, guests),
  'guests', format('get_quote rejects %s guests when max_guests is 5', guests)
)
from unnest('{0,6}'::integer[]) guests;
select throws_field(
  format($$ select booking.get_quote('club', null, 'game', '2027-03-02 10:00', add_ons => %L) $$, add_ons),
  'add_ons', format('get_quote rejects %s in add_ons', label)
)
from (values
  ('{moon}', 'an unknown code'), ('{robe}', 'an add-on of another service'), ('{towel,towel}', 'a duplicate'),
  ('{null}', 'a null')
) lists (add_ons, label);

-- Rates for members, weekday evenings and weekends.
\ir ../support/case.psql
select set_up_club(resource => '{"step_minutes": 30}', game => '{"rates": [
  {"tier": "member", "price": "70"},
  {"days": ["mon", "tue", "wed", "thu", "fri"], "from": "18:00", "to": "22:00", "price": "140"},
  {"days": ["sat", "sun"], "price": "120"}
]}');
select add_customer('tove', tier => 'member');
select is((booking.get_quote('club', null, 'game', starts_at)).price.total, expected, format('get_quote charges %s', label))
from (values
  (timestamptz '2027-03-02 12:00', 10000::bigint, 'the service''s price when no rate applies'),
  ('2027-03-02 18:00', 14000, 'the evening rate on a weekday evening'),
  ('2027-03-02 17:30', 12000, 'each rate in proportion for a booking that spans two'),
  ('2027-03-06 12:00', 12000, 'the weekend rate on a Saturday')
) starts (starts_at, expected, label);
select is(
  (booking.get_quote('club', get_token('tove'), 'game', '2027-03-02 18:00')).price.total,
  7000::bigint, 'get_quote charges a signed-in member the membership tier''s rate'
);
select is(
  (booking.create_hold('club', null, 'game', '2027-03-05 18:00', build_contact('tove'))).price.total,
  14000::bigint, 'create_hold does not give a member''s rate to an anonymous caller who enters the member''s email'
);

-- Rounding in each currency. expected is the subtotal, discount, total and deposit in minor units.
\ir ../support/case.psql
select is(
  query_with_rollback(
    format(
      'select set_up_venue(%L, game => %L)',
      jsonb_build_object(
        'tenant', jsonb_build_object('currency', currency), 'discount_codes', jsonb_build_object('X', discount::jsonb)
      ),
      jsonb_build_object('price', price, 'deposit_percent', deposit_percent)
    ),
    $$
      select concat_ws(' ', (price).subtotal, (price).discount, (price).total, (price).deposit)
      from booking.get_quote('club', null, 'game', '2027-03-02 10:00', discount_code => 'X')
    $$
  ),
  expected, 'get_quote ' || label
)
from (values
  ('USD', '9.99', '{"percent_off": 15}', 33, '999 149 850 280', 'rounds the discount and the deposit down'),
  ('USD', '100', '{"amount_off": "12.34"}', 30, '10000 1234 8766 2629', 'subtracts amount_off before computing the deposit'),
  ('USD', '10', '{"amount_off": "50"}', 30, '1000 1000 0 0', 'limits amount_off to the subtotal'),
  ('JPY', '3333', '{"percent_off": 10}', 30, '3333 333 3000 900', 'uses no decimals for JPY'),
  ('KWD', '12.350', '{"percent_off": 15}', 33, '12350 1850 10500 3460', 'rounds KWD to 10 minor units'),
  ('ISK', '999', '{"percent_off": 15}', 33, '99900 14900 85000 28000', 'rounds ISK to 100 minor units'),
  ('USD', '2', '{"amount_off": "1"}', 49, '200 100 100 0', 'adds a deposit below the minimum charge to the balance'),
  ('USD', '2', '{"amount_off": "1"}', 50, '200 100 100 50', 'keeps a deposit that equals the minimum charge'),
  ('USD', '2', '{"amount_off": "1"}', 51, '200 100 100 100', 'adds a balance below the minimum charge to the deposit')
) prices (currency, price, discount, deposit_percent, expected, label);

\ir ../support/teardown.psql
