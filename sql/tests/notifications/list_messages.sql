-- booking.list_messages
\ir ../support/setup.psql
\ir fixtures.psql
select plan(2);

-- A dead message among queued ones.
\ir ../support/case.psql
select set_up_venue(), add_dead_message('amara', '2027-03-05 10:00');
select is(
  array(select id from unnest((booking.list_messages('club', get_token('owner'), status => 'dead')).items)),
  array[get_id('dead_message')], 'list_messages returns only the messages that have status'
);
select throws_field(
  $$ select booking.list_messages('club', get_token('owner'), status => 'unknown') $$,
  'status', 'list_messages rejects an unknown status'
);

\ir ../support/teardown.psql
