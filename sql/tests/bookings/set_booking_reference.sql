-- booking.set_booking_reference
\ir ../support/setup.psql
select plan(4);

-- Staff set and remove the reference of a booking.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-02 10:00');
select is(
  (external_id, metadata), ('crm-17'::text, '{"source": "phone"}'::jsonb),
  'set_booking_reference stores external_id and metadata'
)
from booking.set_booking_reference(
  'club', get_token('desk'), get_booking_id('ana'), external_id => 'crm-17', metadata => '{"source": "phone"}'
);
select is(
  (external_id, metadata), ('crm-17'::text, null::jsonb),
  'set_booking_reference makes external_id visible to the customer, but not metadata'
)
from booking.get_booking('club', get_token('ana'), get_booking_id('ana'));
select is(
  (booking.set_booking_reference('club', get_token('desk'), get_booking_id('ana'), external_id => '')).external_id, null,
  'set_booking_reference removes external_id when it is an empty string'
);
select has_no_violations('staff set and remove the reference of a booking');

\ir ../support/teardown.psql
