-- booking.create_customer
\ir ../support/setup.psql
select plan(2);

-- An email that a customer already has.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select is(
  (booking.create_customer('club', get_token('owner'), name => 'Other', email => ' AMARA@example.com ')).id,
  get_id('amara'), 'create_customer returns the existing customer for an email that differs only in case and spaces'
);

-- A name with characters that SQL, HTML and format strings escape.
\ir ../support/case.psql
select set_up_venue();
select is(
  (booking.create_customer('club', get_token('owner'), name => 'O''Neil, "<b>" \ %s', email => 'o@example.com')).name,
  'O''Neil, "<b>" \ %s', 'create_customer stores quotes, markup and backslashes in a name unchanged'
);

\ir ../support/teardown.psql
