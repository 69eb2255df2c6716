-- booking.get_waitlist_entry
\ir ../support/setup.psql
select plan(3);
\ir fixtures.psql

-- The token of another entry.
\ir ../support/case.psql
select set_up_club(), add_full_class(), add_waitlist_entry('uma', '2027-03-02 10:00'),
  add_waitlist_entry('theo', '2027-03-02 10:00');
select throws_code(
  $$ select booking.get_waitlist_entry('club', get_token('theo'), get_id('uma')) $$,
  'not_found', 'get_waitlist_entry raises not_found for the token of another entry'
);

-- The hold that filled the slot expires, with no worker running.
\ir ../support/case.psql
select set_up_venue(game => '{"waitlist": true}'), add_hold('ivo', '2027-03-02 10:00'),
  add_waitlist_entry('uma', '2027-03-02 10:00', 'game');
select advance_clock('11 minutes');
select is(
  (booking.get_waitlist_entry('club', get_token('uma'), get_id('uma'))).offer.status,
  'active', 'get_waitlist_entry offers the slot of an expired hold to the first entry'
);
select has_no_violations('get_waitlist_entry makes an offer');

\ir ../support/teardown.psql
