-- booking.redact_mention
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
\ir fixtures.psql
select plan(14);

-- A caller without permission, and invalid arguments.
\ir ../support/case.psql
select set_up_mentions(), add_key('manager');
select throws_code(
  $$ select booking.redact_mention('club', get_token('manager'), 'closure', get_id('closure'), field => 'reason') $$,
  'forbidden', 'redact_mention raises forbidden for a manager'
);
select throws_field(
  $$ select booking.redact_mention('club', get_token('owner'), 'payment', get_id('closure'), field => 'reason') $$,
  'record_type', 'redact_mention rejects an unknown record_type'
);
select throws_code(
  format(
    $$ select booking.redact_mention('club', get_token('owner'), %L, get_id('paid_hold'), field => %L) $$, record_type, field
  ),
  'not_found', format('redact_mention rejects a %s with the id of a hold and the field %L', record_type, field)
)
from (values
  ('hold', 'attendees.3'), ('hold', 'attendees.0'), ('hold', 'price'), ('hold', null), ('closure', 'reason')
) v (record_type, field);

-- Every mention that an erasure lists.
\ir ../support/case.psql
select set_up_mentions();
select booking.redact_mention('club', get_token('owner'), record_type, record_id, field)
from unnest((booking.erase_customer('club', get_token('owner'), get_id('john'))).mentions);
select is_empty(
  $$ select content from list_other_rows() content where content ~ 'Party of|[ (:-]9?123456\M|Mary Ann"*,ann@' $$,
  'redact_mention removes every kind of listed mention'
);
select is(
  (attendees, external_id, metadata), ('{Mary Ann,Erased}'::text[], null::text, '{"racket": 2}'::jsonb),
  'redact_mention keeps a booking''s other attendees and metadata'
) from read_booking('paid_hold');
select is(
  (booking.get_customer('club', get_token('owner'), get_id('namesake'))).metadata, '{"level": 3}',
  'redact_mention keeps a customer''s other metadata'
);
select is(
  ((read_hold('open_hold')).customer).email, 'mary.ann@example.com',
  'redact_mention replaces a hold''s contact with that of its customer'
);
select is(
  (get_latest_payment('open_hold')).session_request ->> 'customer_email', null,
  'redact_mention removes a contact from the hold''s Checkout Session request'
);
select throws_code(
  $$ select booking.set_customer_reference(
    'club', get_token('owner'), get_id('mary'), 'crm-123456', idempotency_key => 'reference'
  ) $$,
  'answer_erased', 'redact_mention makes a replayed request about the record fail with answer_erased'
);
select has_no_violations('redact_mention');

\ir ../support/teardown.psql
