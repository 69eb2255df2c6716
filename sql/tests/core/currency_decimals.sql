-- A response whose amount can be in another currency than the catalog's has that currency's decimals.
\ir ../support/setup.psql
select plan(4);

-- A disputed payment in yen, which has no decimals.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"currency": "JPY"}}', game => '{"price": "10000"}');
select add_customer('uma'), add_paid_booking('game', '2027-03-02 10:00', caller => 'uma', email => 'uma@example.com');
select sync_payment('game', disputes => array[build_stripe_dispute('game')]);
select results_eq(
  $$ select currency, decimals from unnest((booking.list_disputes('club', get_token('owner'))).items) $$,
  $$ values ('JPY', 0) $$, 'list_disputes returns 0 decimals for a dispute in JPY'
);
select results_eq(
  $$ select currency, decimals from unnest((booking.list_alerts('club', get_token('owner'))).items) where kind = 'dispute' $$,
  $$ values ('JPY', 0) $$, 'list_alerts returns 0 decimals for the alert of a dispute in JPY'
);

-- A cash payment in Kuwaiti dinars, which have 3 decimals.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"currency": "KWD"}}');
select add_key('desk', 'manager'), add_customer('uma'), add_desk_booking('game', '2027-03-02 10:00', email => 'uma@example.com');
select results_eq(
  $$ select distinct unit, decimals from booking.get_statement('club', get_token('owner'), get_id('uma')) $$,
  $$ values ('KWD', 3) $$, 'get_statement returns 3 decimals for rows in KWD'
);
select results_eq(
  $$ select method, settled_decimals from booking.report_revenue('club', get_token('owner'), '2027-03-01', '2027-03-01') $$,
  $$ values ('cash', null::integer) $$, 'report_revenue returns null settled_decimals for cash, which Stripe does not settle'
);

\ir ../support/teardown.psql
