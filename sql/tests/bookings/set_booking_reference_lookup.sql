-- booking.set_booking_reference, and finding a booking by its external_id.
\ir ../support/setup.psql
select plan(2);

-- An external_id that is replaced without metadata.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('amara', '2027-03-05 10:00');
select from booking.set_booking_reference('club', get_token('owner'), get_booking_id('amara'), 'order-7', '{"channel": "web"}');
select from booking.set_booking_reference('club', get_token('owner'), get_booking_id('amara'), 'order-8');
select results_eq(
  $$ select hold_id, metadata from unnest((booking.list_bookings('club', get_token('owner'), external_id => 'order-8')).items) $$,
  $$ values (get_id('amara'), '{"channel": "web"}'::jsonb) $$,
  'set_booking_reference keeps omitted metadata, and list_bookings finds the new external_id'
);

-- An anonymous caller.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-06 10:00', build_contact('eve'), external_id => 'order-8') $$,
  'forbidden', 'create_hold raises forbidden for external_id from an anonymous caller'
);

\ir ../support/teardown.psql
