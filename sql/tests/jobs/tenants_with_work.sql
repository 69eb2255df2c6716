-- booking_ops.tenants_with_work
\ir ../support/setup.psql
select plan(2);

-- A checkout enqueues a job.
\ir ../support/case.psql
select set_up_venue(), add_hold('amara', '2027-03-02 10:00'), run_due_jobs();
select ok(
  ('club', 'core') not in (select * from booking_ops.tenants_with_work()), 'tenants_with_work omits a queue with no due job'
);
select from booking.open_checkout('club', get_token('amara'), get_id('amara'));
select ok(
  ('club', 'core') in (select * from booking_ops.tenants_with_work()),
  'tenants_with_work returns the tenant and queue of a due job'
);

\ir ../support/teardown.psql
