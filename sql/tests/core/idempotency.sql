-- Idempotency keys, in SQL and through the JSON wrappers that serve HTTP
\ir ../support/setup.psql
select plan(18);

-- Sends POST /keys with the API key registered under caller.
create function post_api_key(caller text, idempotency_key text, body text) returns booking_json.response language sql
return booking_json.create_key('club', get_token(caller), null, convert_to(body, 'UTF8'), idempotency_key, null);

-- The signatures of POST operations.
\ir ../support/case.psql
select is_empty(
  $$
    select proname from pg_proc
    where pronamespace = 'booking'::regnamespace and obj_description(oid, 'pg_proc') like 'POST %'
      and proname <> 'create_hold' and proargnames[pronargs] <> 'idempotency_key'
  $$,
  'idempotency_key is the last argument of every POST operation except create_hold'
);

-- Replays of the create_hold call that filled a slot.
\ir ../support/case.psql
select set_up_venue();
select register_name('amara', id, token)
from booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('amara'), idempotency_key => 'k');
set local timezone = 'Asia/Tokyo';
select is(
  (id, token), (get_id('amara'), get_token('amara')), 'create_hold replays its hold and token in another session time zone'
)
from booking.create_hold('club', null, 'game', '2027-03-02 10:00Z', build_contact('amara'), idempotency_key => 'k');
set local timezone = 'UTC';
select is(body::jsonb ->> 'id', get_id('amara')::text, 'POST /holds replays a hold that was created in SQL')
from booking_json.create_hold('club', null, null, '{
  "starts_at": "2027-03-02T19:00:00+09:00", "service": "game", "customer": {"name": "Amara", "email": "amara@example.com"}
}', 'k', null);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('amara'), idempotency_key => 'k') $$,
  'idempotency_key_reused', 'create_hold rejects a used idempotency key with other arguments'
);
select throws_code(
  $$
    select booking.create_hold(
      'club', get_token('owner'), 'game', '2027-03-02 10:00', build_contact('amara'), idempotency_key => 'k'
    )
  $$,
  'slot_full', 'create_hold does not replay the response of another caller'
);
select from booking.cancel_hold('club', get_token('amara'), get_id('amara'));
select is(
  (booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('amara'), idempotency_key => 'k')).status,
  'cancelled', 'create_hold replays the current status of its hold'
);

-- An empty idempotency key.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('amara'), idempotency_key => '') $$,
  'idempotency_key', 'create_hold rejects an empty idempotency_key'
);

-- Replays of a refund.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ivo', '2027-03-05 10:00');
select booking.refund_booking(
  'club', get_token('owner'), get_booking_id('ivo'), 500, idempotency_key => 'refund'
) as first_result \gset
set local timezone = 'Asia/Tokyo';
select is(
  booking.refund_booking('club', get_token('owner'), get_booking_id('ivo'), 500, idempotency_key => 'refund'),
  :'first_result'::booking.booking, 'refund_booking replays its result in another session time zone'
);
set local timezone = 'UTC';
select is(format_refunds('ivo'), 'stripe 500', 'refund_booking refunds once for one idempotency key');
select is(body::jsonb ->> 'refunded', '500', 'the JSON wrapper of refund_booking replays a call that was made in SQL')
from booking_json.refund_booking(
  'club', get_token('owner'), convert_to(jsonb_build_object('id', get_booking_id('ivo'))::text, 'UTF8'), '{"amount": 500}',
  'refund', null
);

-- Replays of a response that contains a secret.
\ir ../support/case.psql
select set_up_venue(), add_key('second', 'owner');
select body as first_body from post_api_key('second', 'k', '{"name": "Desk", "role": "manager"}') \gset
select is(
  (status, body), (201, :'first_body'::text), 'POST /keys replays its response when the same fields come in another order'
)
from post_api_key('second', 'k', '{"role":"manager","name":"Desk"}');
select is(
  (select count(*) from stored.api_keys where name = 'Desk'), 1::bigint, 'POST /keys creates one API key for one idempotency key'
);
select is_empty(
  format(
    'select from stored.idempotency_records r where position(%L::bytea in r.response) > 0', :'first_body'::jsonb ->> 'secret'
  ),
  'the stored response of POST /keys does not contain the secret in plain text'
);
select is(
  (post_api_key('second', 'k', '{"name": "Other", "role": "manager"}')).body::jsonb ->> 'code',
  'idempotency_key_reused', 'POST /keys rejects a used idempotency key with another body'
);
select isnt(
  (post_api_key('owner', 'k', '{"name": "Desk", "role": "manager"}')).body,
  :'first_body', 'POST /keys does not replay the response of another caller'
);
select from booking.revoke_key('club', get_token('owner'), get_id('second'));
select is(
  (post_api_key('second', 'k', '{"name": "Desk", "role": "manager"}')).status,
  401, 'POST /keys returns 401 instead of a replay to a revoked API key'
);

-- A request that fails validation.
\ir ../support/case.psql
select set_up_venue();
select is(
  (post_api_key('owner', 'k', '{"name": "Desk", "role": "king"}')).status, 422, 'POST /keys returns 422 for an unknown role'
);
select is(
  (post_api_key('owner', 'k', '{"name": "Desk", "role": "backend"}')).status,
  201, 'POST /keys accepts the idempotency key of a request that failed'
);

\ir ../support/teardown.psql
