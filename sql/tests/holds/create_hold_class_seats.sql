-- booking.create_hold: seats in a class.
\ir ../support/setup.psql
select plan(5);

-- No class is scheduled.
\ir ../support/case.psql
select set_up_club();
select throws_code(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('ana')) $$,
  'not_on_sale', 'create_hold rejects a seat at a time with no scheduled class with not_on_sale'
);

-- A class of another service is scheduled.
\ir ../support/case.psql
select set_up_club('{"services": {"junior": {
  "resources": ["court", "court2"], "also": [{"resources": ["anouk"]}], "minutes": 60, "price": "10", "seats": 1
}}}');
select add_class('junior', '2027-03-04 09:00', 'junior');
select throws_code(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-04 09:00', build_contact('ana')) $$,
  'not_on_sale', 'create_hold rejects a seat with not_on_sale when only another service''s class has free seats'
);

-- A party requests more seats than the three that remain.
\ir ../support/case.psql
select set_up_club(), add_class('clinic', '2027-03-04 18:00');
select from booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('wen'), guests => 3);
select throws_without_changes(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('ana'), guests => 4) $$,
  'slot_full', 'create_hold rejects a party larger than the remaining seats with slot_full, and holds none'
);
select throws_field(
  $$ select booking.create_hold('club', null, 'clinic', '2027-03-04 18:00', build_contact('ana'), guests => 1001) $$,
  'guests', 'create_hold rejects more than 1000 guests for a class'
);
select has_no_violations('a party requests more seats than the three that remain');

\ir ../support/teardown.psql
