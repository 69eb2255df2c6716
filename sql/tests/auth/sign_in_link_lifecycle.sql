-- booking_ops.create_sign_in_link and booking.sign_in: the creation, use and expiry of a sign-in link.
\ir ../support/setup.psql
select plan(17);

-- Creates the venue with a public URL, and an API key (zelda_key) for Zelda, a manager of the location north.
create function set_up_sign_in_venue() returns void language sql as $$
  select set_up_venue(build_north_patch()), booking_ops.set_public_url('club', 'https://example.com');
  select register_name('zelda_key', k.id, k.secret)
  from booking.create_key('club', get_token('owner'), 'Zelda', 'manager', '{north}', email => 'Zelda@example.com') k
$$;

-- Creates a sign-in link, and registers its code as the token of name.
create function add_link(name text, email text, staff boolean default false) returns void language sql as $$
  select register_name(name, null, split_part(booking_ops.create_sign_in_link('club', email, staff), '=', 2))
$$;

-- The URL of a link.
\ir ../support/case.psql
select set_up_sign_in_venue();
select matches(
  booking_ops.create_sign_in_link('club', 'ivo@example.com', staff => false), '^https://example.com/club/book#sign_in=\w+$',
  'create_sign_in_link puts the code only in the URL''s fragment'
);
select matches(
  booking_ops.create_sign_in_link('club', 'zelda@example.com', staff => true), '/staff#sign_in=',
  'create_sign_in_link with staff links to the staff console'
);
select is_empty('table stored.customers', 'create_sign_in_link creates no customer');

-- Invalid codes.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('link', 'ivo@example.com');
select throws_code(
  $$ select booking.sign_in('club', null, get_token('link') || '0') $$,
  'invalid_sign_in', 'sign_in raises invalid_sign_in for an altered code'
);
select throws_code(
  $$ select booking.sign_in('club', null, 'x') $$, 'invalid_sign_in', 'sign_in raises invalid_sign_in for a malformed code'
);

-- Two links for a new customer.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('first_link', 'ivo@example.com'), add_link('second_link', 'IVO@example.com');
select register_name('ivo', id, token) from booking.sign_in('club', null, get_token('first_link'));
select is(
  booking.get_me('club', get_token('ivo')), ('customer', get_id('ivo'), 'ivo', null, null)::booking.identity,
  'sign_in creates the customer for a new email'
);
select throws_code(
  $$ select booking.sign_in('club', null, get_token('first_link')) $$,
  'invalid_sign_in', 'sign_in raises invalid_sign_in for a used code'
);
select is(
  (booking.sign_in('club', null, get_token('second_link'))).id, get_id('ivo'),
  'sign_in returns the same customer for the same email in another letter case'
);

-- A customer link for the email of an API key.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('link', 'zelda@example.com');
select is(
  (booking.sign_in('club', null, get_token('link'))).role, 'customer',
  'sign_in returns the role customer for a customer link to a staff email'
);

-- A staff link.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('link', 'zelda@example.com', staff => true);
select register_name('zelda', id, token) from booking.sign_in('club', null, get_token('link'));
select is(
  booking.get_me('club', get_token('zelda')), ('manager', get_id('zelda_key'), 'Zelda', '{north}', null)::booking.identity,
  'sign_in with a staff link returns a token with the role and locations of the API key'
);
select throws_code(
  $$ select booking.get_me('club', get_token('zelda') || '0') $$,
  'invalid_credential', 'get_me raises invalid_credential for a staff token with an altered expiry'
);
select advance_clock('14 days 15 minutes');
select throws_code(
  $$ select booking.get_me('club', get_token('zelda')) $$,
  'invalid_credential', 'get_me raises invalid_credential for a staff token that is over 14 days old'
);

-- A revoked API key.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('used_link', 'zelda@example.com', staff => true);
select add_link('unused_link', 'zelda@example.com', staff => true);
select register_name('zelda', id, token) from booking.sign_in('club', null, get_token('used_link'));
select from booking.revoke_key('club', get_token('owner'), get_id('zelda_key'));
select throws_code(
  $$ select booking.get_me('club', get_token('zelda')) $$,
  'invalid_credential', 'get_me raises invalid_credential for the staff token of a revoked API key'
);
select throws_code(
  $$ select booking.sign_in('club', null, get_token('unused_link')) $$,
  'invalid_sign_in', 'sign_in raises invalid_sign_in for the unused link of a revoked API key'
);

-- A second API key for one email.
\ir ../support/case.psql
select set_up_sign_in_venue();
select throws_field(
  $$ select booking.create_key('club', get_token('owner'), 'Duplicate', 'owner', email => 'zelda@example.com') $$,
  'email', 'create_key rejects the email of another API key'
);

-- An expired link.
\ir ../support/case.psql
select set_up_sign_in_venue(), add_link('link', 'ivo@example.com'), advance_clock('15 minutes');
select throws_code(
  $$ select booking.sign_in('club', null, get_token('link')) $$,
  'invalid_sign_in', 'sign_in raises invalid_sign_in for a code that is 15 minutes old'
);
select advance_clock('1 hour'), run_due_jobs();
select is_empty('table stored.sign_in_links', 'the worker deletes an expired link from create_sign_in_link');

\ir ../support/teardown.psql
