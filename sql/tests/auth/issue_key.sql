-- booking_ops.issue_key
\ir ../support/setup.psql
select plan(1);

-- The only owner's API key is lost.
\ir ../support/case.psql
select set_up_venue();
select lives_ok(
  $$
    select booking.revoke_key('club', (booking_ops.issue_key('club', name => 'Spare', role => 'owner')).secret, get_id('owner'))
  $$,
  'issue_key returns an owner''s API key that can revoke the previous one'
);

\ir ../support/teardown.psql
