-- booking.list_disputes
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(5);

-- Returns the number of rows of the event log that this transaction has read.
create function count_event_reads() returns bigint language sql
return (select seq_tup_read + idx_tup_fetch from pg_stat_xact_all_tables where relid = 'booking_data.events'::regclass);

-- Two disputes, for customers who did not accept the cancellation policy.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"cancellation": [{"notice_minutes": 60, "return_percent": 100}]}}');
select add_paid_booking('ana', '2027-03-03 10:00'), add_paid_booking('ben', '2027-03-04 10:00'), sync_dispute('ana', 'prevented');
select sync_dispute('ben');
select is(
  array(select id from unnest((booking.list_disputes('club', get_token('owner'))).items)),
  array[get_dispute_id('ana'), get_dispute_id('ben')], 'list_disputes returns the oldest dispute first'
);
select unalike(
  (booking.list_disputes('club', get_token('owner'))).items[1].evidence::text, '%accepted%',
  'list_disputes drafts no policy acceptance for a checkout without accept_policy'
);

-- A partly refunded payment.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-05 10:00');
select sync_payment(
  'ana', refunds => array[build_dashboard_refund('re_1', 1050)], disputes => array[build_stripe_dispute('ana')]
);
select alike(
  (booking.list_disputes('club', get_token('owner'))).items[1].evidence ->> 'uncategorized_text',
  '10.50 USD of this payment was returned on 2027-03-01, by refund re_1.%',
  'list_disputes drafts evidence that lists earlier refunds'
);

-- A pack.
\ir ../support/case.psql
select set_up_pack_venue(), add_paid_pack('pack', 'ana', 'ten'), sync_dispute('pack');
select alike(
  (booking.list_disputes('club', get_token('owner'))).items[1].evidence ->> 'access_activity_log', '% grant 10',
  'list_disputes drafts a pack''s ledger entries as its evidence'
);

-- An event log with 500 unrelated events.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-03 10:00'), sync_dispute('ana');
insert into stored.events (tenant, subject_id, id, type, actor_role, data, occurred_at)
select 'club', gen_random_uuid(), gen_random_uuid(), 'key.created', 'system', '{}', now() from generate_series(1, 500);
-- PostgreSQL can switch to a generic plan after five executions.
select count(*) from generate_series(1, 6) n, booking.list_disputes('club', get_token('owner'), "limit" => 10 + n);
select count_event_reads() as initial_read_count \gset
select from booking.list_disputes('club', get_token('owner'));
select cmp_ok(
  count_event_reads() - :initial_read_count, '<', 500::bigint, 'list_disputes reads only the events of the disputed booking'
);

\ir ../support/teardown.psql
