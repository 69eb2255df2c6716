-- booking.preview_move: it reports a move and changes no booking
\ir ../support/setup.psql
select plan(3);

-- Another start has a higher rate, and a third is held.
\ir ../support/case.psql
select set_up_venue(game => '{"rates": [{"price": "150", "from": "18:00"}]}');
select add_paid_booking('amara', '2027-03-02 10:00'), add_hold('ivo', '2027-03-02 12:00');
select hash_tenant_rows() as hash_before \gset
select is(array[(price).total, due], '{15000,12000}', 'preview_move returns the total and the amount due at the new start')
from booking.preview_move('club', get_token('amara'), get_booking_id('amara'), '2027-03-02 18:00');
select throws_code(
  $$ select booking.preview_move('club', get_token('amara'), get_booking_id('amara'), '2027-03-02 12:00') $$,
  'slot_full', 'preview_move rejects a full slot with slot_full'
);
delete from stored.idempotency_records;
select is(hash_tenant_rows(), :'hash_before', 'preview_move writes only the record of its preview');

\ir ../support/teardown.psql
