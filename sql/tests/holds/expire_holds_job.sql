-- The expire_holds job, and expiry before it runs
\ir ../support/setup.psql
select plan(7);

-- Two holds expire before the job runs.
\ir ../support/case.psql
select set_up_venue(), add_hold('amara', '2027-03-02 10:00'), add_hold('petra', '2027-03-02 11:00'), advance_clock('11 minutes');
select results_eq(
  $$ select starts_at from booking.availability('club', null, 'game', '2027-03-02 10:00', '2027-03-02 11:00') $$,
  array[timestamptz '2027-03-02 10:00'], 'availability lists the slot of an expired hold before expire_holds runs'
);
select lives_ok(
  $$ select register_name('ivo', id) from booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ivo')) $$,
  'create_hold accepts the slot of an expired hold before expire_holds runs'
);
select throws_code(
  $$ select booking.open_checkout('club', get_token('petra'), get_id('petra')) $$,
  'hold_expired', 'open_checkout rejects an expired hold before expire_holds runs'
);
select has_no_violations('a new hold replaces an expired one');
select run_due_jobs();
select results_eq(
  $$ select status from stored.holds order by id $$,
  array['expired', 'expired', 'active'], 'expire_holds stores the status expired on overdue holds only'
);
select results_eq(
  $$ select owner_id from stored.claims $$, array[get_id('ivo')], 'expire_holds leaves only the claim of the active hold'
);

-- A paid hold.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('uma', '2027-03-02 10:00'), advance_clock('2 hours'), run_due_jobs();
select is(get_remaining('2027-03-02 10:00'), 0, 'expire_holds does not release the capacity of a booking');

\ir ../support/teardown.psql
