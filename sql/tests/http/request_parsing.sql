-- Parsing of JSON bodies and query strings in the booking_json wrappers
\ir ../support/setup.psql
select plan(41);

-- A valid body with one invalid field.
\ir ../support/case.psql
select set_up_venue();
select hash_tenant_rows() as hash_before \gset
select is((r.status, r.body::jsonb ->> 'field'), (422, field), format('POST /holds returns 422 on %s for %s', field, patch))
from (values
  ('{"service": null}', 'service'), ('{"service": 1}', 'service'), ('{"service": {"a": 1}}', 'service'),
  ('{"price": 1}', 'price'), ('{"tenant": "x"}', 'tenant'), ('{"visitor": "x"}', 'visitor'),
  ('{"starts_at": "tomorrow"}', 'starts_at'), ('{"starts_at": "infinity"}', 'starts_at'),
  ('{"starts_at": "2027-03-02T10:00:00"}', 'starts_at'), ('{"starts_at": "2027-02-30T10:00:00Z"}', 'starts_at'),
  ('{"starts_at": "2027-03-02T10:00:00+99:00"}', 'starts_at'), ('{"starts_at": "9999-12-31T10:00:00Z"}', 'starts_at'),
  ('{"guests": "1"}', 'guests'), ('{"guests": 1.5}', 'guests'), ('{"guests": 1e30}', 'guests'),
  ('{"guests": 2147483648}', 'guests'), ('{"guests": -2147483647}', 'guests'),
  ('{"add_ons": "x"}', 'add_ons'), ('{"add_ons": [null]}', 'add_ons'), ('{"add_ons": [["x"]]}', 'add_ons'),
  ('{"customer_id": "1"}', 'customer_id'), ('{"customer": "A"}', 'customer'),
  ('{"customer": {"age": 3}}', 'customer.age'), ('{"customer": {"name": ["A"]}}', 'customer.name')
) patches (patch, field),
booking_json.create_hold('club', null, null, convert_to(merge_patch(
  '{"service": "game", "starts_at": "2027-03-02T10:00:00Z", "customer": {"name": "A", "email": "a@example.com"}}', patch::jsonb
)::text, 'UTF8'), null, null) r;
select is(hash_tenant_rows(), :'hash_before', 'POST /holds with an invalid field changes no row');

-- A body that is not a JSON object.
\ir ../support/case.psql
select set_up_venue();
select hash_tenant_rows() as hash_before \gset
select is(
  (booking_json.create_hold('club', null, null, body, null, null)).status,
  expected, format('POST /holds returns %s for %s', expected, label)
)
from (values
  ('truncated JSON', '{'::bytea, 400), ('invalid UTF-8', '\xff', 400), ('a NUL byte', '\x7b007d', 400),
  ('an escaped NUL', convert_to('{"service": "\u0000"}', 'UTF8'), 400), ('a numeric overflow', '{"guests": 1e999999}', 400),
  ('200000 nested arrays', repeat('[', 200000)::bytea, 400),
  ('an array', '[]', 422), ('null', 'null', 422), ('an empty body', '', 422)
) bodies (label, body, expected);
select is(hash_tenant_rows(), :'hash_before', 'POST /holds with a malformed body changes no row');

-- Query parameters and booleans.
\ir ../support/case.psql
select set_up_venue();
select hash_tenant_rows() as hash_before \gset
select is(
  (booking_json.list_keys('club', get_token('owner'), query::bytea, null, null, null)).status,
  expected, format('GET /keys returns %s for the query parameters %s', expected, query)
)
from (values
  ('{"limit": "1"}', 200), ('{"limit": "1x"}', 422), ('{"limit": "true"}', 422), ('{"page": "1"}', 422)
) queries (query, expected);
select is(
  body::jsonb ->> 'field', 'revoke_earlier', 'the JSON wrapper of issue_customer_token rejects a string for a boolean field'
)
from booking_json.issue_customer_token(
  'club', get_token('owner'), format('{"id": "%s"}', get_id('owner'))::bytea, '{"revoke_earlier": "yes"}', null, null
);
select is(hash_tenant_rows(), :'hash_before', 'requests with invalid query parameters or booleans change no row');

\ir ../support/teardown.psql
