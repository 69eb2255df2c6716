-- How a refund that was made in the Stripe Dashboard is allocated among the occurrences of a prepaid series.
\ir ../support/setup.psql
select plan(11);
\ir fixtures.psql

-- Creates a prepaid series, registered as series, of four booked occurrences at USD 100, each fully refundable with
-- an hour's notice.
create function set_up_prepaid_series() returns void language sql as $$
  select set_up_club(
    '{"tenant": {"cancellation": [{"notice_minutes": 60, "return_percent": 100}]}}', resource => '{"horizon_days": 28}'
  );
  select add_series('series', '10:00', '2027-03-03', count => 4, payment => 'upfront');
  select pay_series('series')
$$;

-- Reports a successful Dashboard refund of the series' payment.
create function sync_dashboard_refund(amount bigint) returns void language sql as $$
  select null::void
  from sync_payment('series', refunds => array[jsonb_build_object('id', 're_1', 'status', 'succeeded', 'amount', amount)])
$$;

-- Staff cancel three occurrences of a series that has a Dashboard refund of USD 150.
\ir ../support/case.psql
select set_up_prepaid_series(), sync_dashboard_refund(15000);
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 1));
select is(
  (format_refunds('series'), refunded), ('stripe 15000'::text, 10000::bigint),
  'cancel_booking creates no refund for an occurrence that a Dashboard refund covers'
)
from booking.get_booking('club', get_token('desk'), get_occurrence_booking_id('series', 1));
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 2));
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 3));
select is(
  format_refunds('series'), 'stripe 15000, stripe 5000, stripe 10000',
  'cancel_booking applies the remainder of a Dashboard refund to the next occurrence, and refunds the rest'
);
select throws_field(
  $$ select booking.refund_booking('club', get_token('owner'), get_occurrence_booking_id('series', 1), amount => 1) $$,
  'amount', 'refund_booking rejects any amount for an occurrence that a Dashboard refund covers'
);
select has_no_violations('staff cancel three occurrences of a series that has a Dashboard refund of USD 150');

-- A Dashboard refund follows a cancellation with refund none.
\ir ../support/case.psql
select set_up_prepaid_series();
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 3), refund => 'none');
select sync_dashboard_refund(10000);
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 1));
select is(
  (format_refunds('series'), refunded), ('stripe 10000, stripe 10000'::text, 10000::bigint),
  'a Dashboard refund is allocated first to an occurrence that is already cancelled'
)
from booking.get_booking('club', get_token('desk'), get_occurrence_booking_id('series', 3));
select has_no_violations('a Dashboard refund follows a cancellation with refund none');

-- One Dashboard refund follows two refunds that Stripe rejected.
\ir ../support/case.psql
select set_up_prepaid_series();
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 1));
select from booking.cancel_booking('club', get_token('desk'), get_occurrence_booking_id('series', 2));
select from sync_payment('series', responses => array[build_response(400), build_response(400)]);
select sync_dashboard_refund(20000);
select is(
  (cardinality((booking.list_alerts('club', get_token('owner'))).items), refunded), (0, 10000::bigint),
  'one Dashboard refund replaces the failed refunds of several occurrences, and resolves their alerts'
)
from booking.get_booking('club', get_token('desk'), get_occurrence_booking_id('series', 2));
select has_no_violations('one Dashboard refund follows two refunds that Stripe rejected');

-- An owner cancels an occurrence twice with refund deposit, in a series that has a Dashboard refund.
\ir ../support/case.psql
select set_up_club(), add_series('series', '18:00', '2027-03-02', count => 2, payment => 'upfront'), pay_series('series');
select sync_dashboard_refund(10000);
select from booking.cancel_booking('club', get_token('owner'), get_occurrence_booking_id('series', 1), refund => 'deposit');
select is(
  refunded, 3000::bigint,
  'cancel_booking with refund deposit counts a Dashboard refund toward the deposit once when it is called twice'
)
from booking.cancel_booking('club', get_token('owner'), get_occurrence_booking_id('series', 1), refund => 'deposit');
select is(format_refunds('series'), 'stripe 10000', 'cancel_booking does not refund a deposit that a Dashboard refund covers');
select has_no_violations('an owner cancels an occurrence twice with refund deposit, in a series that has a Dashboard refund');

\ir ../support/teardown.psql
