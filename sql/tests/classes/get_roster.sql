-- booking.get_roster
\ir ../support/setup.psql
select plan(5);

-- Staff check in one booking of a class, and another has named attendees.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 18:00');
select add_desk_booking('ivo', '2027-03-04 18:00', 'clinic'), add_desk_booking('petra', '2027-03-04 18:00', 'clinic');
select from booking.cancel_booking('club', get_token('ivo'), get_booking_id('ivo'));
select register_name('wen', id, token)
from booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('wen'), attendees => '{Mei,Jun}');
select from booking.confirm_hold('club', get_token('desk'), get_id('wen'), 'later');
select from booking.check_in('club', get_token('desk'), get_booking_id('petra'));
select results_eq(
  $$ select name, booked_by, checked_in, due::integer from booking.get_roster('club', get_token('desk'), get_id('clinic')) $$,
  $$ values ('Petra', 'Petra', true, 0), ('Mei', 'Wen', false, 4400), ('Jun', 'Wen', false, 0) $$,
  'get_roster lists each booked seat with its attendee, payer, check-in and amount due'
);
select throws_code(
  $$ select booking.get_roster('club', get_token('ivo'), get_id('clinic')) $$,
  'forbidden', 'get_roster rejects the token of a seat with forbidden'
);
select has_no_violations('staff check in one booking of a class, and another has named attendees');

-- Two providers, one of whom is assigned to the class.
\ir ../support/case.psql
select set_up_club(), add_key('kai', 'provider'), add_key('eva', 'provider');
select register_name('clinic', id)
from booking.schedule_class('club', get_token('desk'), 'clinic', '2027-03-04 12:00', provider_id => get_id('kai'));
select add_desk_booking('ivo', '2027-03-04 12:00', 'clinic'), add_desk_booking('uma', '2027-03-04 12:00', 'clinic');
select is(
  array(select name from booking.get_roster('club', get_token('kai'), get_id('clinic'))), '{Ivo,Uma}',
  'get_roster lists every seat for the provider of the class'
);
select is(
  array(select name from booking.get_roster('club', get_token('eva'), get_id('clinic'))), '{}',
  'get_roster lists no seats for another provider'
);

\ir ../support/teardown.psql
