-- booking.list_series
\ir ../support/setup.psql
select plan(2);
\ir fixtures.psql

-- Two customers with one series each.
\ir ../support/case.psql
select set_up_club(), add_customer('tove'), add_series('first', '10:00', '2027-03-03', count => 1);
select advance_clock('1 minute'), add_series('second', '11:00', '2027-03-03', count => 1, email => 'tove@example.com');
select results_eq(
  $$ select id from unnest((booking.list_series('club', get_token('desk'))).items) $$, array[get_id('first'), get_id('second')],
  'list_series returns every series to staff, oldest first'
);
select results_eq(
  $$ select id from unnest((booking.list_series('club', get_token('tove'))).items) $$, array[get_id('second')],
  'list_series returns only a customer''s own series to that customer'
);

\ir ../support/teardown.psql
