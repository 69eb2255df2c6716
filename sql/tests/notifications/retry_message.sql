-- booking.retry_message
\ir ../support/setup.psql
\ir fixtures.psql
select plan(3);

-- A dead message.
\ir ../support/case.psql
select set_up_venue(), add_key('manager', locations => '{main}'), add_dead_message('amara', '2027-03-05 10:00');
select is(
  (booking.retry_message('club', get_token('manager'), get_id('dead_message'))).status, 'queued',
  'retry_message lets a manager of the booking''s location queue a dead message'
);
select is(send_next_mail(250) ->> 'email', 'amara@example.com', 'the deliver job sends a message that retry_message queued');
select throws_code(
  $$ select booking.retry_message('club', get_token('manager'), get_id('dead_message')) $$,
  'message_not_failed', 'retry_message raises message_not_failed for a sent message'
);

\ir ../support/teardown.psql
