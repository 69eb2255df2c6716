-- booking_ops.issue_subject_token
\ir ../support/setup.psql
select plan(23);

create function read_customer(token text) returns booking.customer language sql
return booking.get_customer('club', token, (booking.get_me('club', token)).id);

-- A new subject.
\ir ../support/case.psql
select set_up_venue();
select is(
  (name, email, external_id), ('Uma'::text, 'uma@example.com'::text, 'jwt:u1'::text),
  'issue_subject_token creates a customer whose external_id is the prefixed subject'
)
from read_customer(booking_ops.issue_subject_token('club', 'u1', ' Uma@Example.com', 'Uma'));
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u2', 'ivo@example.com', ' '))).name,
  'ivo', 'issue_subject_token names a customer after the local part of verified_email when name is blank'
);
select is(
  (name, email), ('Customer'::text, null::text), 'issue_subject_token treats an empty verified_email as null'
)
from read_customer(booking_ops.issue_subject_token('club', 'u3', ''));
select is(
  length((read_customer(booking_ops.issue_subject_token('club', repeat('s', 196), name => repeat('n', 201)))).name),
  200, 'issue_subject_token accepts a subject of 196 characters and truncates name to 200'
);
select hash_tenant_rows() as hash_before \gset
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u1', 'other@example.com', 'Other'))).email,
  'uma@example.com', 'issue_subject_token keeps the address of a linked customer'
);
select is(hash_tenant_rows(), :'hash_before', 'issue_subject_token writes nothing for a linked subject');

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format($$ select booking_ops.issue_subject_token('club', %L) $$, subject),
  'subject', format('issue_subject_token rejects a subject of length %s', coalesce(length(subject)::text, 'null'))
)
from unnest(array[null, '', repeat('s', 197)]) subject;
select throws_field(
  $$ select booking_ops.issue_subject_token('club', 'u1', 'uma') $$,
  'verified_email', 'issue_subject_token rejects a malformed verified_email'
);

-- An existing customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_customer('ivo');
select from booking.set_customer_reference('club', get_token('owner'), get_id('ivo'), external_id => '42');
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u1', 'amara@example.com'))).id,
  get_id('amara'), 'issue_subject_token links the customer who has verified_email'
);
select throws_without_changes(
  format($$ select booking_ops.issue_subject_token('club', 'u2', %L) $$, email),
  'invalid_field', format('issue_subject_token does not replace the external_id of %s', email)
)
from unnest('{amara@example.com,ivo@example.com}'::text[]) email;
select isnt(
  (read_customer(booking_ops.issue_subject_token('club', '42'))).id,
  get_id('ivo'), 'issue_subject_token does not match an external_id that lacks the jwt: prefix'
);

-- An address that is verified after the first call.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select id as customer_id from read_customer(booking_ops.issue_subject_token('club', 'u1')) \gset
select is(
  (id, email), (:'customer_id'::uuid, null::text),
  'issue_subject_token does not move a linked subject to the customer who has verified_email'
)
from read_customer(booking_ops.issue_subject_token('club', 'u1', 'amara@example.com'));
select is(
  (id, email), (:'customer_id'::uuid, 'uma@example.com'::text),
  'issue_subject_token stores an unused verified_email for a customer who has no address'
)
from read_customer(booking_ops.issue_subject_token('club', 'u1', 'uma@example.com'));

-- Staff correct the address of a linked customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select booking_ops.issue_subject_token('club', 'u1', 'amara@example.com');
select is(
  (booking.update_customer('club', get_token('owner'), get_id('amara'), email => 'right@example.com')).external_id,
  null, 'update_customer removes the link to a subject when it changes the email'
);
select isnt(
  (read_customer(booking_ops.issue_subject_token('club', 'u1', 'amara@example.com'))).id,
  get_id('amara'), 'the subject that owns the previous address loses access to the customer'
);
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u2', 'right@example.com'))).id,
  get_id('amara'), 'the subject that owns the corrected address is linked to the customer'
);

-- Staff link a subject.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_key('desk', 'manager', '{main}');
select throws_code(
  $$ select booking.set_customer_reference('club', get_token('desk'), get_id('amara'), external_id => 'jwt:u1') $$,
  'forbidden', 'set_customer_reference rejects a jwt: id from an API key that is limited to some locations'
);
select from booking.set_customer_reference('club', get_token('owner'), get_id('amara'), external_id => 'jwt:u1');
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u1'))).id,
  get_id('amara'), 'issue_subject_token follows a link that an owner set'
);

-- The token signs out, and then the customer is erased.
select from booking.sign_out('club', booking_ops.issue_subject_token('club', 'u1'));
select is(
  (read_customer(booking_ops.issue_subject_token('club', 'u1'))).id,
  get_id('amara'), 'issue_subject_token returns a valid token after the previous one signs out'
);
select from booking.erase_customer('club', get_token('owner'), get_id('amara'));
select isnt(
  (read_customer(booking_ops.issue_subject_token('club', 'u1', 'amara@example.com'))).id,
  get_id('amara'), 'issue_subject_token never returns a token for an erased customer'
);

\ir ../support/teardown.psql
