-- booking_ops.resume_tenant
\ir ../support/setup.psql
\ir fixtures.psql
select plan(4);

-- Time that becomes free during a suspension.
\ir ../support/case.psql
select set_up_venue(game => '{"waitlist": true}'), add_hold('ana', '2027-03-02 10:00');
select booking.join_waitlist('club', null, 'game', '2027-03-02 10:00', build_contact('ben'));
select booking_ops.suspend_tenant('club');
select booking.cancel_hold('club', get_token('ana'), get_id('ana')), run_due_jobs();
select is((select status from stored.waitlist_entries), 'waiting', 'a suspended tenant makes no waitlist offer');
select is((booking_ops.resume_tenant('club')).status, 'active', 'resume_tenant returns the status');
select run_due_jobs();
select is((select status from stored.waitlist_entries), 'offered', 'resume_tenant offers the time that became free');
select is(get_remaining('2027-03-02 12:00'), 1, 'availability lists slots after resume_tenant');

\ir ../support/teardown.psql
