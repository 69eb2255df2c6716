-- Metadata is returned to staff, and to a customer only by booking.export_customer.
\ir ../support/setup.psql
select plan(17);

-- Creates the customer amara and her booking, both with a note in their metadata. Registers a token for each of the roles
-- manager, hold and booking, under the role's name.
create function set_up_metadata() returns void language plpgsql as $$
begin
  perform set_up_venue(), add_customer('amara'), add_key('manager'), add_paid_booking(
    'hold', '2027-03-04 10:00', caller => 'amara'
  );
  perform register_name(
    'booking', get_booking_id('hold'), (booking.issue_booking_token('club', get_token('owner'), get_booking_id('hold'))).token
  );
  perform booking.set_customer_reference('club', get_token('owner'), get_id('amara'), metadata => '{"note": "bad payer"}');
  perform booking.set_booking_reference('club', get_token('owner'), get_id('booking'), metadata => '{"note": "bad payer"}');
end $$;

-- Each function that returns a customer or a booking, with each credential that can call it. Every call is rolled back.
\ir ../support/case.psql
select set_up_metadata();
select is(
  query_with_rollback('select', format($$ select %s::text ~ 'bad payer' $$, format(call, caller))), (caller = 'manager')::text,
  format(
    '%s %s metadata with the credential %s',
    split_part(call, '(', 1), case caller when 'manager' then 'returns' else 'omits' end, caller
  )
)
from (values
  ($$booking.get_customer('club', get_token(%L), get_id('amara'))$$, '{manager,amara}'::text[]),
  ($$booking.list_bookings('club', get_token(%L))$$, '{manager,amara}'),
  ($$booking.get_booking('club', get_token(%L), get_id('booking'))$$, '{manager,amara,hold,booking}'),
  (
    $$booking.move_booking('club', get_token(%L), get_id('booking'), starts_at => '2027-03-05 10:00')$$,
    '{manager,amara,hold,booking}'
  ),
  ($$booking.cancel_booking('club', get_token(%L), get_id('booking'))$$, '{manager,amara,hold,booking}')
) v (call, callers), unnest(callers) caller;

-- The customer's export.
\ir ../support/case.psql
select set_up_metadata();
select is(
  array[(customer).metadata ->> 'note', bookings[1].metadata ->> 'note'], '{bad payer,bad payer}',
  'export_customer returns the metadata of the customer and their bookings to the customer'
) from booking.export_customer('club', get_token('amara'), get_id('amara'));

\ir ../support/teardown.psql
