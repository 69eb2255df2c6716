-- booking.get_stripe_connection
\ir ../support/setup.psql
select plan(4);
\ir connect_fixtures.psql

-- A tenant with its own keys, before and during onboarding.
\ir ../support/case.psql
select set_up_venue();
select results_eq(
  $$ select status, has_own_keys from booking.get_stripe_connection('club', get_token('owner')) $$,
  $$ values ('none', true) $$, 'get_stripe_connection returns none before onboarding'
);
select connect_account('restricted');
select results_eq(
  $$ select status, in_use, requirements, url from booking.get_stripe_connection('club', get_token('owner')) $$,
  $$ values ('onboarding', false, array['external_account'], 'https://example.com/link') $$,
  'get_stripe_connection returns the link and the owner''s requirements during onboarding'
);
select advance_clock('5 minutes');
select is((booking.get_stripe_connection('club', get_token('owner'))).url, null, 'get_stripe_connection omits an expired link');

-- A test-mode connected account of a tenant that has a live account.
\ir ../support/case.psql
select set_up_venue();
select booking_ops.put_stripe_account('club', 'live', 'sealed', 'two', livemode => true, starts_at => '2027-01-01');
select connect_account();
select results_eq(
  $$ select status, in_use from booking.get_stripe_connection('club', get_token('owner')) $$,
  $$ values ('active', false) $$, 'get_stripe_connection shows that a test account does not replace a live one'
);

\ir ../support/teardown.psql
