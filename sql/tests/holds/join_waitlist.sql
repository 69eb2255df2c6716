-- booking.join_waitlist
\ir ../support/setup.psql
select plan(8);
\ir fixtures.psql

-- A start that has no waitlist to join.
\ir ../support/case.psql
select set_up_club(game => '{"waitlist": true}'), add_class('class', '2027-03-02 18:00', seats => 2);
select throws_without_changes(
  $$ select booking.join_waitlist('club', null, 'clinic', '2027-03-02 18:00', build_contact('uma')) $$,
  'not_full', 'join_waitlist rejects a class with a free seat with not_full'
);
select throws_code(
  $$ select booking.join_waitlist('club', null, 'game', '2027-03-02 23:00', build_contact('uma')) $$,
  'not_on_sale', 'join_waitlist rejects a start outside opening hours with not_on_sale'
);
select throws_field(
  $$ select booking.join_waitlist('club', null, 'lesson', '2027-03-02 18:00', build_contact('uma')) $$,
  'service', 'join_waitlist rejects a service without a waitlist'
);

-- A full class.
\ir ../support/case.psql
select set_up_club(), add_full_class();
select is(
  (booking.join_waitlist('club', null, 'clinic', '2027-03-02 10:00', build_contact('uma'))).status,
  'waiting', 'join_waitlist creates a waiting entry for a full class'
);
select throws_without_changes(
  $$ select booking.join_waitlist('club', null, 'clinic', '2027-03-02 10:00', build_contact('again', 'UMA@example.com')) $$,
  'already_waiting', 'join_waitlist rejects a second entry with the same email with already_waiting'
);

-- A waitlist of 200 entries.
\ir ../support/case.psql
select set_up_club(), add_full_class();
select count(add_waitlist_entry('guest' || n, '2027-03-02 10:00')) from generate_series(1, 200) n;
select throws_code(
  $$ select booking.join_waitlist('club', null, 'clinic', '2027-03-02 10:00', build_contact('uma')) $$,
  'too_many', 'join_waitlist rejects the 201st entry with too_many'
);
select from booking.cancel_class('club', get_token('desk'), get_id('class'));
select is((read_waitlist_entry('guest1')).status, 'left', 'cancel_class ends the waitlist entries without an offer');
select has_no_violations('cancelling a class with a full waitlist');

\ir ../support/teardown.psql
