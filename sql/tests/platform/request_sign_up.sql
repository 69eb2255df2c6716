-- booking_ops.request_sign_up
\ir ../support/setup.psql
\ir fixtures.psql
select plan(15);

-- The mail.
\ir ../support/case.psql
select is(request_link(), '{"expires_in_minutes": 60}', 'request_sign_up returns the lifetime of the link');
select deliver_link() as mail \gset
select is(:'mail'::jsonb ->> 'email', 'ana@example.com', 'the link is mailed to the address');
select ok(:'mail' !~ 'evil|club|Tokyo', 'the mail has no text from the request');
select is_empty($$ select booking_ops.list_tenants() $$, 'no tenant is listed before the link is used');
select throws_code($$ select booking.get_catalog('_platform', null) $$, 'unknown_tenant', 'the internal tenant has no API');
select advance_clock('24 hours'), use_tenant('_platform'), run_due_jobs();
select is_empty($$ table stored.sign_ups $$, 'a request is deleted after 24 hours');

-- Invalid fields.
\ir ../support/case.psql
select throws_field($$ select request_link('{"email": "ana"}') $$, 'email', 'request_sign_up rejects an invalid email');
select throws_field($$ select request_link('{"name": null}') $$, 'name', 'request_sign_up requires name');
select throws_code($$ select request_link('{"time_zone": "Mars"}') $$, 'invalid_field', 'request_sign_up checks time_zone');
select throws_code($$ select request_link('{"api_base": "x"}') $$, 'unknown_field', 'request_sign_up rejects other keys');
select set_up_venue();
select throws_code($$ select request_link() $$, 'tenant_exists', 'request_sign_up rejects a code that is in use');

-- The rate limits.
\ir ../support/case.psql
select request_link(jsonb_build_object('email', format('ana+%s@example.com', i))) from generate_series(1, 3) i;
select throws_code($$ select request_link() $$, 'rate_limited', 'a mailbox gets 3 links, whatever the +tag');
select request_link(jsonb_build_object('email', i || '@example.com'), 'one') from generate_series(1, 10) i;
select throws_code($$ select request_link('{"email": "x@example.com"}', 'one') $$, 'rate_limited', 'a visitor gets 10 links');
select request_link(jsonb_build_object('email', i || '@example.com')) from generate_series(14, 100) i;
select throws_code($$ select request_link('{"email": "x@example.com"}') $$, 'rate_limited', '100 links are sent in an hour');
select advance_clock('1 hour');
select lives_ok($$ select request_link('{"email": "x@example.com"}') $$, 'the overall limit ends after an hour');

\ir ../support/teardown.psql
