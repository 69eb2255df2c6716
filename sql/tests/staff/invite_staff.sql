-- booking.invite_staff
\ir ../support/setup.psql
select plan(10);
\ir fixtures.psql

-- An invitation that is accepted after 6 days, at a venue that sends customers no mail.
\ir ../support/case.psql
select set_up_providers('{"tenant": {"send_mail": false}}');
select results_eq(
  $$ select secret, resource, invited_at, accepted_at
     from booking.invite_staff('club', get_token('owner'), 'Bo', 'bo@example.com', 'provider', resource => 'bruno') $$,
  $$ values (null::text, 'bruno', get_clock(), null::timestamptz) $$, 'invite_staff returns a linked key without its secret'
);
select receive_invitation('code'), advance_clock('6 days'), run_due_jobs();
select results_eq(
  $$ select role, name, resource from booking.sign_in('club', null, get_token('code')) $$,
  $$ values ('provider', 'Bo', 'bruno') $$, 'the mailed link signs in as the invited provider after 6 days'
);
select is((select accepted_at from stored.api_keys where name = 'Bo'), get_clock(), 'sign_in sets accepted_at');
select throws_code($$ select booking.sign_in('club', null, get_token('code')) $$, 'invalid_sign_in', 'the link works once');

-- An invitation that is 7 days old.
\ir ../support/case.psql
select set_up_providers(), add_invitation('bo'), receive_invitation('code'), advance_clock('7 days');
select throws_code($$ select booking.sign_in('club', null, get_token('code')) $$, 'invalid_sign_in', 'the link expires in 7 days');

-- Revoked keys, and a key from create_key.
\ir ../support/case.psql
select set_up_providers(), add_invitation('bo'), receive_invitation('code'), add_invitation('cy');
select from booking.revoke_key('club', get_token('owner'), get_id('bo'));
select from booking.revoke_key('club', get_token('owner'), get_id('cy'));
select from booking.create_key('club', get_token('owner'), 'Di', 'manager', email => 'di@example.com');
select throws_code(
  $$ select booking.sign_in('club', null, get_token('code')) $$, 'invalid_sign_in', 'revoke_key invalidates the invitation'
);
select is_empty('select * from deliver_due_mail()', 'no mail is sent for a revoked invitation or for create_key');

-- Invalid requests.
\ir ../support/case.psql
select set_up_providers();
select throws_field(
  $$ select booking.invite_staff('club', get_token('owner'), 'App', 'app@example.com', 'backend') $$,
  'role', 'invite_staff rejects the role backend'
);
select throws_field(
  $$ select booking.invite_staff('club', get_token('owner'), 'Bo', null, 'manager') $$, 'email', 'invite_staff requires email'
);
select add_invitation('person' || n) from generate_series(1, 100) n;
select throws_code($$ select add_invitation('bo') $$, 'rate_limited', 'invite_staff rejects a tenant''s 101st invitation in a day');

\ir ../support/teardown.psql
