-- booking.create_hold
\ir ../support/setup.psql
select plan(22);

-- The length of a hold.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select is(
  (booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ben'))).expires_at,
  '2027-03-01 09:10', 'create_hold sets expires_at 10 minutes ahead by default'
);
select set_up_venue('{"tenant": {"hold_minutes": 3}}');
select is(
  (booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('ben'))).expires_at,
  '2027-03-01 09:03', 'create_hold sets expires_at from the tenant''s hold_minutes'
);

-- The customer of a hold.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', customer_id => get_id('amara')) $$,
  'credential_required', 'create_hold rejects customer_id from an anonymous caller with credential_required'
);
select is(
  (booking.create_hold('club', get_token('amara'), 'game', '2027-03-02 11:00')).customer,
  build_contact('amara'), 'create_hold takes the contact from a customer token'
);

-- An invalid contact.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format($$ select booking.create_hold('club', null, 'game', '2027-03-02 12:00', ('Ben', %L, null)) $$, email),
  'customer.email', format('create_hold rejects the email %s', to_json(email))
)
from unnest(array['', 'a', 'a@b', 'a b@example.com', e'a@example.com\nBcc: b']) email;
select throws_field(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 12:00', (' ', 'a@example.com', null)) $$,
  'customer.name', 'create_hold rejects a blank customer name'
);

-- An anonymous caller who enters the email of an existing customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select register_name('stranger', id, token)
from booking.create_hold('club', null, 'game', '2027-03-02 10:00', ('Stranger', 'amara@example.com', null));
select pay_deposit('stranger');
select is(
  (booking.get_customer('club', get_token('amara'), get_id('amara'))).name,
  'Amara', 'an anonymous booking with a customer''s email does not rename the customer'
);
select is(
  (booking.get_booking('club', get_token('stranger'), get_booking_id('stranger'))).customer,
  build_contact('stranger', 'amara@example.com'), 'get_booking shows a hold token only the contact that was passed to create_hold'
);
select throws_code(
  $$ select booking.get_customer('club', get_token('stranger'), get_id('amara')) $$,
  'forbidden', 'get_customer rejects the token of a hold that has the customer''s email with forbidden'
);

-- A start that is not on sale.
\ir ../support/case.psql
select set_up_venue(court => build_hours('10:00', '13:00'));
select throws_code(
  format($$ select booking.create_hold('club', null, 'game', %L, build_contact('ben')) $$, starts_at),
  'not_on_sale', format('create_hold rejects a start %s with not_on_sale', label)
)
from (values
  ('2027-03-02 13:00', 'at closing time'), ('2027-03-02 10:30', 'between two slots'), ('2027-03-09 10:00', 'beyond the horizon')
) starts (starts_at, label);

-- A service with 120 minutes of notice.
\ir ../support/case.psql
select set_up_venue(court => '{"step_minutes": 5}', game => '{"notice_minutes": 120}');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-01 10:55', build_contact('ben')) $$,
  'notice_too_short', 'create_hold rejects a start inside notice_minutes with notice_too_short'
);
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-01 11:00', build_contact('ben')) $$,
  'create_hold accepts a start exactly notice_minutes ahead'
);

-- A start in the past.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-01 08:00', build_contact('ben')) $$,
  'notice_too_short', 'create_hold rejects a start in the past with notice_too_short'
);

-- A resource or location that does not offer the service.
\ir ../support/case.psql
select set_up_venue(build_north_patch());
select throws_field(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('ben'), resource => 'moon') $$,
  'resource', 'create_hold rejects a resource that does not offer the service'
);
select throws_field(
  $$
    select booking.create_hold(
      'club', null, 'game', '2027-03-02 11:00', build_contact('ben'), resource => 'hall', location => 'main'
    )
  $$,
  'resource', 'create_hold rejects a resource at another location'
);
select throws_field(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 11:00', build_contact('ben'), location => 'moon') $$,
  'location', 'create_hold rejects a location that does not offer the service'
);

\ir ../support/teardown.psql
