-- booking.resolve_alert
\ir ../support/setup.psql
select plan(3);
\ir fixtures.psql

-- A job_dead alert is resolved with retry.
\ir ../support/case.psql
select set_up_session_job(), fail_session_job(40);
select from booking.resolve_alert('club', get_token('owner'), (select id from stored.alerts), retry => true);
select is(list_alert_kinds(), '{}', 'resolve_alert removes the alert from list_alerts');
select is((kind, died_at), ('sync_session'::text, null::timestamptz), 'resolve_alert with retry enqueues the dead letter again')
from read_session_job();

-- An unknown id.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.resolve_alert('club', get_token('owner'), gen_random_uuid()) $$,
  'not_found', 'resolve_alert raises not_found for an unknown id'
);

\ir ../support/teardown.psql
