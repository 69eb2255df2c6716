-- booking.erase_customer
select holds, standing_bookings, mentions from booking.erase_customer('club', :'owner_key', :'customer_id');

-- booking.export_customer
select (customer).email, cardinality(bookings) as booking_count, (credit).money
from booking.export_customer('club', :'customer_token', :'customer_id');

-- booking.redact_mention
select from booking.set_booking_reference(
  'club', :'owner_key', :'class_booking_id', metadata => '{"referrer": "ada@example.com"}'
);
select r.record_type, r.field
from booking.erase_customer('club', :'owner_key', :'customer_id') e, unnest(e.mentions) m,
     booking.redact_mention('club', :'owner_key', m.record_type, m.record_id, m.field) r;
