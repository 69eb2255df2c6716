-- booking.retry_messages
\ir ../support/setup.psql
\ir fixtures.psql
select plan(2);

-- A dead mail.
\ir ../support/case.psql
select set_up_venue(), add_dead_message('amara', '2027-03-05 10:00');
select is(
  (booking.retry_messages('club', get_token('owner'), channel => 'slack')).queued, 0,
  'retry_messages skips the dead messages of other channels'
);
select is(
  (queued, withdrawn, has_more), (1, 0, false), 'retry_messages queues the dead messages of channel'
) from booking.retry_messages('club', get_token('owner'), channel => 'mail');

\ir ../support/teardown.psql
