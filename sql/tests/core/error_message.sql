-- The message of an API error
\ir ../support/setup.psql
select plan(2);

-- A detail that contains a line break.
\ir ../support/case.psql
reset role;
select throws_ok(
  $$ select booking_core.raise_error('not_found', e'first\r\nsecond') $$,
  'PT404', 'not_found: first  second', 'raise_error replaces line breaks in the message with spaces'
);
select is(
  catch_error($$ select booking_core.raise_error('not_found', e'first\r\nsecond') $$) ->> 'detail',
  e'first\r\nsecond', 'raise_error keeps line breaks in the detail of the problem'
);

\ir ../support/teardown.psql
