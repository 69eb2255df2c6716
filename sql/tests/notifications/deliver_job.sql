-- The deliver job, and the messages that events queue for it.
\ir ../support/setup.psql
\ir fixtures.psql
select plan(8);

-- Runs the job of the confirmation mail when it is next due, with SMTP status 451. Returns the seconds until its next attempt,
-- or null if there is none.
create function fail_confirmation_attempt() returns integer language plpgsql as $$
declare
  v_message_id uuid := (select id from stored.messages where kind = 'confirmation');
begin
  perform set_clock((select run_at from stored.jobs where subject_id = v_message_id));
  perform send_next_mail(451);
  return (select extract(epoch from run_at - get_clock()) from stored.jobs where subject_id = v_message_id);
end $$;

-- A payment that is confirmed twice.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00'), publish_events(), pay_session('amara'), publish_events();
select is(
  format_message_kinds('amara'), 'confirmation nudge reminder', 'a payment that is confirmed twice queues each message once'
);
select is_empty($$ select from stored.messages m where m::text ~* 'amara' $$, 'a queued message contains no personal data');
select is(
  array(select position from stored.feed order by 1), array(select generate_series(1, count(*)) from stored.events),
  'published events have consecutive feed positions'
);
select is_empty(
  $$ select from stored.jobs where kind = 'deliver' and queue <> 'mail' $$, 'the deliver job of a mail is in the mail queue'
);

-- A booking that starts too soon for a reminder.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-02 08:00'), publish_events();
select is(format_message_kinds('amara'), 'confirmation nudge', 'a booking that starts within 24 hours queues no reminder');

-- A mail that fails temporarily on every attempt.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00'), publish_events();
delete from stored.jobs where subject_id in (select id from stored.messages where kind = 'nudge');
select is(
  array(select fail_confirmation_attempt() from generate_series(1, 13)),
  '{5,15,45,135,405,1215,3645,10935,21600,21600,21600,21600,NULL}',
  'the deliver job triples its retry delay up to 6 hours, and stops after 13 attempts'
);
select results_eq(
  $$ select data ->> 'mail' from stored.events where type = 'mail.dead' $$,
  array['confirmation'], 'the deliver job logs mail.dead after the last attempt'
);

-- A contact that changes after the mail is queued.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00'), publish_events();
update stored.holds set contact = build_contact('ben');
select is(
  send_next_mail(250) ->> 'email', 'ben@example.com', 'the deliver job reads the recipient''s address when it sends the mail'
);

\ir ../support/teardown.psql
