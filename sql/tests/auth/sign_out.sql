-- booking.sign_out
\ir ../support/setup.psql
select plan(30);

-- Signs in with a new link, and registers the token under name.
create function add_sign_in(name text, email text, staff boolean) returns void language sql as $$
  select register_name(add_sign_in.name, s.id, s.token)
  from booking.sign_in('club', null, split_part(booking_ops.create_sign_in_link('club', email, staff), '=', 2)) s
$$;

-- Creates the customer amara and a provider's API key (api key). Each signs in on two devices, which registers the tokens
-- 'customer phone', 'customer laptop', 'staff phone' and 'staff laptop'.
create function set_up_sign_ins() returns void language plpgsql as $$
begin
  perform set_up_venue(), add_customer('amara'), booking_ops.set_public_url('club', 'https://example.com');
  perform register_name('api key', k.id, k.secret)
  from booking.create_key('club', get_token('owner'), 'Zelda', 'provider', email => 'zelda@example.com') k;
  perform add_sign_in('customer ' || device, 'amara@example.com', false),
    add_sign_in('staff ' || device, 'zelda@example.com', true)
  from unnest('{phone,laptop}'::text[]) device;
end $$;

-- Returns whether get_me accepts token.
create function is_valid_token(token text) returns boolean language sql
return catch_error(format($$ select booking.get_me('club', %L) $$, token)) is null;

-- Returns a token in the format of release 0.1.0, built without the functions under test.
create function build_token_without_nonce(kind text, id uuid, version bigint) returns text
language sql security definer as $$
  select s.subject || left(encode(booking_core.compute_hmac(t.token_secret, s.subject || version), 'hex'), 40)
  from booking_data.tenants t, concat(kind, '_', replace(id::text, '-', ''), '_') s (subject) where t.tenant = 'club'
$$;

-- One of two devices signs out.
\ir ../support/case.psql
select set_up_sign_ins();
select isnt(
  get_token(kind || ' phone'), get_token(kind || ' laptop'), format('two %s sign-ins in one minute get different tokens', kind)
)
from unnest('{customer,staff}'::text[]) kind;
select is(
  (booking.sign_out('club', get_token(kind || ' phone'), idempotency_key => 'retry')).signed_out_at,
  get_clock(), format('sign_out accepts a %s token', kind)
)
from unnest('{customer,staff}'::text[]) kind;
select throws_code(
  format($$ select booking.get_me('club', get_token(%L)) $$, kind || ' phone'),
  'invalid_credential', format('sign_out revokes the %s token', kind)
)
from unnest('{customer,staff}'::text[]) kind;
select ok(is_valid_token(get_token(name)), format('sign_out on another device does not revoke the credential %L', name))
from unnest('{customer laptop,staff laptop,api key}'::text[]) name;
select lives_ok(
  $$ select booking.sign_out('club', get_token('staff phone'), idempotency_key => 'retry') $$,
  'sign_out replays a retry with the same idempotency key'
);
select throws_code(
  $$ select booking.sign_out('club', get_token('staff phone')) $$,
  'invalid_credential', 'sign_out rejects a revoked token with invalid_credential'
);
select ok(
  not is_valid_token(regexp_replace(get_token(kind || ' phone'), '(_[0-9a-f]{40})_[0-9a-f]{32}', '\1_' || repeat('0', 32))),
  format('a signed-out %s token is invalid with another nonce', kind)
)
from unnest('{customer,staff}'::text[]) kind;

-- Tokens in the format of release 0.1.0.
\ir ../support/case.psql
select set_up_sign_ins(), register_name('customer', null, build_token_without_nonce('customer', get_id('amara'), 0));
select register_name('staff', null, build_token_without_nonce('staff', get_id('api key'), expiry_minute) || '_' || expiry_minute)
from cast(extract(epoch from get_clock()) / 60 + 60 as bigint) expiry_minute;
select ok(is_valid_token(get_token(kind)), format('get_me accepts a %s token from release 0.1.0', kind))
from unnest('{customer,staff}'::text[]) kind;
select is(
  (booking.sign_out('club', get_token(kind), idempotency_key => 'retry')).signed_out_at,
  get_clock(), format('sign_out accepts a %s token from release 0.1.0', kind)
)
from unnest('{customer,staff}'::text[]) kind;
select throws_code(
  format($$ select booking.get_me('club', get_token(%L)) $$, kind),
  'invalid_credential', format('sign_out revokes a %s token from release 0.1.0', kind)
)
from unnest('{customer,staff}'::text[]) kind;
select ok(
  is_valid_token(get_token(name)), format('sign_out with a token from release 0.1.0 does not revoke the credential %L', name)
)
from unnest('{customer laptop,staff laptop,api key}'::text[]) name;

-- A credential that cannot sign out.
\ir ../support/case.psql
select set_up_venue(), add_key('provider'), add_hold('ivo', '2027-03-02 10:00');
select matches(
  catch_error($$ select booking.sign_out('club', get_token('provider')) $$) ->> 'detail',
  '^An API key cannot sign out', 'sign_out rejects an API key, and names the cause'
);
select throws_code(
  $$ select booking.sign_out('club', get_token('ivo')) $$, 'forbidden', 'sign_out rejects a hold token with forbidden'
);
select throws_code(
  $$ select booking.sign_out('club', null) $$, 'credential_required', 'sign_out rejects a null token with credential_required'
);

-- Tokens from issue_customer_token sign out.
\ir ../support/case.psql
select set_up_sign_ins();
select from booking.sign_out('club', get_token('amara'));
select register_name('second', null, (booking.issue_customer_token('club', get_token('owner'), get_id('amara'))).token);
select ok(is_valid_token(get_token('second')), 'issue_customer_token returns a valid token after the previous one signed out');
select is(
  (booking.issue_customer_token('club', get_token('owner'), get_id('amara'))).token,
  get_token('second'), 'issue_customer_token returns the same token until that token signs out'
);
select from booking.sign_out('club', get_token('second'));
select register_name('third', null, (booking.issue_customer_token('club', get_token('owner'), get_id('amara'))).token);
select ok(
  is_valid_token(get_token('third')) and not is_valid_token(get_token('second')),
  'issue_customer_token returns another valid token after a second sign-out'
);
select from booking.issue_customer_token('club', get_token('owner'), get_id('amara'), revoke_earlier => true);
select ok(not is_valid_token(get_token(name)), format('issue_customer_token with revoke_earlier revokes a token from %s', source))
from (values ('customer laptop', 'sign_in'), ('third', 'issue_customer_token')) tokens (name, source);

\ir ../support/teardown.psql
