-- booking.get_setup_checklist
\ir ../support/setup.psql
select plan(9);

-- A tenant that has only a currency, and then a resource without hours.
\ir ../support/case.psql
select booking_ops.apply_venue('{"tenant": {"code": "club", "currency": "USD"}}') ->> 'owner_key' as owner_key \gset
select is(
  booking.get_setup_checklist('club', :'owner_key'), '(f,f,f,f,f,f,t)',
  'get_setup_checklist reports no step as done for an empty venue'
);
select from booking_ops.apply_venue(build_venue(court => '{"hours": []}'));
select is(
  (booking.get_setup_checklist('club', :'owner_key')).has_resource, false,
  'get_setup_checklist does not count a resource that has no hours'
);
select from booking_ops.apply_venue(build_venue());
select is(
  booking.get_setup_checklist('club', :'owner_key'), '(t,t,t,f,f,f,t)',
  'get_setup_checklist reports a venue that has a service and no Stripe account as new'
);

-- A venue that can sell, and then has a booking.
\ir ../support/case.psql
select set_up_venue();
select is(
  booking.get_setup_checklist('club', get_token('owner')), '(t,t,t,t,f,f,f)',
  'get_setup_checklist does not report a venue that can sell online as new'
);
select add_key('desk', 'manager');
select add_desk_booking('uma', '2027-03-02 10:00');
select is(
  (booking.get_setup_checklist('club', get_token('owner'))).has_booking, true,
  'get_setup_checklist reports the first booking'
);

-- Staff.
\ir ../support/case.psql
select set_up_venue(), add_key('backend');
select is(
  (booking.get_setup_checklist('club', get_token('owner'))).has_staff, false,
  'get_setup_checklist does not count a backend''s API key as staff'
);
select add_key('manager');
select is(
  (booking.get_setup_checklist('club', get_token('owner'))).has_staff, true,
  'get_setup_checklist counts a manager as staff'
);
select throws_code(
  $$ select booking.get_setup_checklist('club', get_token('manager')) $$,
  'forbidden', 'get_setup_checklist rejects a manager with forbidden'
);
select from booking.revoke_key('club', get_token('owner'), get_id('manager'));
select is(
  (booking.get_setup_checklist('club', get_token('owner'))).has_staff, false,
  'get_setup_checklist does not count a revoked API key as staff'
);

\ir ../support/teardown.psql
