-- booking.preview_cancel: it reports a cancellation and changes no booking
\ir ../support/setup.psql
select plan(3);

-- A policy that refunds half of the deposit.
\ir ../support/case.psql
select set_up_venue(game => '{"cancellation": [{"notice_minutes": 60, "return_percent": 50}]}');
select add_paid_booking('amara', '2027-03-02 10:00'), add_hold('ivo', '2027-03-02 12:00');
select hash_tenant_rows() as hash_before \gset
select is(
  (booking.preview_cancel('club', get_token('amara'), get_booking_id('amara'))).refunded,
  1500::bigint, 'preview_cancel returns the amount that the policy would refund'
);
select throws_code(
  $$ select booking.preview_cancel('club', get_token('ivo'), get_booking_id('amara')) $$,
  'not_found', 'preview_cancel raises not_found for the token of another hold'
);
delete from stored.idempotency_records;
select is(hash_tenant_rows(), :'hash_before', 'preview_cancel writes only the record of its preview');

\ir ../support/teardown.psql
