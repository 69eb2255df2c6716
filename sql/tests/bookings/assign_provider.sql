-- booking.assign_provider
\ir ../support/setup.psql
select plan(4);

-- The API key of a manager as provider_id.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ana', '2027-03-02 10:00');
select throws_field(
  $$ select booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), provider_id => get_id('desk')) $$,
  'provider_id', 'assign_provider rejects an API key whose role is not provider'
);

-- Staff assign one provider to two simultaneous bookings.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_paid_booking('ana', '2027-03-10 10:00');
select add_desk_booking('ben', '2027-03-10 10:00');
select from booking.assign_provider('club', get_token('desk'), get_booking_id('ana'), provider_id => get_id('kai'));
select throws_code(
  $$ select booking.assign_provider('club', get_token('desk'), get_booking_id('ben'), provider_id => get_id('kai')) $$,
  'provider_busy', 'assign_provider rejects a provider who has an overlapping booking with provider_busy'
);
select is(
  (booking.assign_provider(
    'club', get_token('desk'), get_booking_id('ben'), provider_id => get_id('kai'), override => true
  )).provider_id,
  get_id('kai'), 'assign_provider with override accepts a provider who has an overlapping booking'
);
select has_no_violations('staff assign one provider to two simultaneous bookings');

\ir ../support/teardown.psql
