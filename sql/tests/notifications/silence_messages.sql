-- booking_ops.silence_messages
\ir ../support/setup.psql
\ir fixtures.psql
select plan(1);

-- A booking later in the same transaction.
\ir ../support/case.psql
select set_up_venue();
select booking_ops.silence_messages();
select add_paid_booking('amara', '2027-03-06 10:00'), publish_events();
select is(
  format_message_kinds('amara'), 'reminder', 'silence_messages suppresses every message of a new booking except its reminder'
);

\ir ../support/teardown.psql
