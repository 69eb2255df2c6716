-- booking_ops.build_test_session_request
\ir ../support/setup.psql
select plan(1);

-- A venue with a delayed payment method, beside a real deposit.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"payment_methods": ["card", "konbini"]}}'), add_hold('ana', '2027-03-08 10:00');
select from booking.open_checkout('club', get_token('ana'), get_id('ana'));
select is(
  array(select jsonb_object_keys(booking_ops.build_test_session_request('club')) order by 1),
  array(select jsonb_object_keys((get_latest_payment('ana')).session_request) order by 1),
  'build_test_session_request has the parameters of a real deposit'
);

\ir ../support/teardown.psql
