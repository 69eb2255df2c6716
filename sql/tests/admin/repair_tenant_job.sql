-- The repair_tenant job.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(3);

-- The alerts of a waiting desk refund and an open dispute, resolved before either is settled.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-05 10:00'), add_paid_booking('ben', '2027-03-05 11:00');
select sync_dispute('ben'), add_refund('ana', 2500);
update stored.alerts set resolved_at = get_clock();
select is(
  (select count(*) from booking_ops.check_tenant('club') where invariant = 'alert_open'), 2::bigint,
  'check_tenant reports alert_open for each alert that was resolved too early'
);
insert into stored.jobs (tenant, kind, subject_id, run_at, periodic)
values ('club', 'repair_tenant', gen_random_uuid(), get_clock(), false);
select run_due_jobs();
select is(format_alerts(), 'dispute refund_at_desk', 'the repair_tenant job reopens alerts that were resolved too early');
select has_no_violations('the repair_tenant job');

\ir ../support/teardown.psql
