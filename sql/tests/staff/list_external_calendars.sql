-- booking.list_external_calendars
\ir ../support/setup.psql
select plan(3);
\ir fixtures.psql

-- A calendar that has not been read.
\ir ../support/case.psql
select set_up_providers(), add_calendar();
select results_eq(
  $$ select host, status, c::text like '%secret%' from booking.list_external_calendars('club', get_token('desk'), 'anouk') c $$,
  $$ values ('example.com', 'pending', false) $$, 'list_external_calendars returns only the host of the address'
);
select is_empty(
  $$ select booking.list_external_calendars('club', get_token('desk'), 'bruno') $$,
  'list_external_calendars omits the calendars of other resources'
);
select throws_code(
  $$ select booking.list_external_calendars('club', get_token('kim'), 'bruno') $$,
  'forbidden', 'list_external_calendars rejects a provider who is linked to another resource'
);

\ir ../support/teardown.psql
