-- Tax in the prices of booking.create_hold and booking.change_extras
\ir ../support/setup.psql
select plan(10);

-- Sets up a venue whose prices exclude tax.
create function set_up_added_tax(currency text, price text, deposit_percent integer, tax_percent text) returns void
language sql as $$
  select set_up_venue(
    jsonb_build_object('tenant', jsonb_build_object('currency', currency, 'tax_percent', tax_percent, 'tax_included', false)),
    game => jsonb_build_object('price', price, 'deposit_percent', deposit_percent)
  )
$$;

-- Three seats with tax included.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"currency": "EUR", "tax_percent": 21}}', game => '{"price": "18", "seats": 10}');
select from booking.schedule_class('club', get_token('owner'), 'game', '2027-03-02 10:00');
select is(
  array[(price).total, (price).total - (price).tax, (price).tax],
  '{5400,4463,937}', 'create_hold rounds included tax once for the order, not for each seat'
)
from booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ana'), guests => 3);

-- Added tax in each currency. expected is the total, tax and deposit in minor units.
\ir ../support/case.psql
select is(
  query_with_rollback(
    format('select set_up_added_tax(%L, %L, %s, %L)', currency, price, deposit_percent, tax_percent),
    $$
      select concat_ws(' ', (price).total, (price).tax, (price).deposit)
      from booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ana'))
    $$
  ),
  expected, 'create_hold ' || label
)
from (values
  ('USD', '100', 30, '8.875', '10888 888 3266', 'includes added tax in the total and the deposit'),
  ('JPY', '9999', 30, '10', '10999 1000 3299', 'rounds JPY tax to whole yen'),
  ('USD', '1', 30, '0', '100 0 0', 'adds a deposit below the USD minimum charge to the balance'),
  ('USD', '1', 70, '0', '100 0 100', 'adds a balance below the USD minimum charge to the deposit'),
  ('ZAR', '1', 30, '0', '100 0 0', 'adds a deposit below the ZAR minimum charge to the balance'),
  ('KWD', '10.010', 33, '5', '10510 500 3460', 'rounds KWD tax and deposit to 10 minor units')
) prices (currency, price, deposit_percent, tax_percent, expected, label);

-- A paid booking in KWD, after which the tax rate changes.
\ir ../support/case.psql
select set_up_added_tax('KWD', '10.010', 33, '5'), add_paid_booking('ana', '2027-03-02 10:00');
select throws_field(
  $$ select booking.refund_booking('club', get_token('owner'), get_booking_id('ana'), amount => 5) $$,
  'amount', 'refund_booking rejects a KWD amount that is not a multiple of 10 minor units'
);
select set_up_venue(
  '{"tenant": {"currency": "KWD", "tax_percent": 50, "tax_included": false}, "add_ons": {"tea": {"price": "1"}}}'
);
select is(
  (booking.change_extras('club', get_token('owner'), get_booking_id('ana'), add_ons => '{tea}')).due,
  11560 - 3460::bigint, 'change_extras taxes an add-on at the rate of the original purchase'
);
select has_no_violations('change_extras under a changed tax rate');

\ir ../support/teardown.psql
